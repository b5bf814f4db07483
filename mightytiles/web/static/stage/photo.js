// A photo of the table, to copy a map from. Four handles tie cells to their tiles in the photo.

import { Refusal, gesture, html, redraw, ui } from "../screen.js";
import { keepPhoto, photoOf, update } from "../shelf/store.js";
import { Button, Card, FileButton } from "../widgets.js";
import { act } from "../work.js";
import { asCss, isConvex, perspective, projected } from "./perspective.js";
import { outlines } from "./scene.js";
import { Stage } from "./stage.js";

const LONGEST_SIDE = 2000;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const loaded = new Map();

function Photo({ photo, transform = "none" }) {
  if (!loaded.has(photo.id)) {
    loaded.set(photo.id, null);
    photoOf(photo.id).then((address) => loaded.set(photo.id, address) && redraw());
  }
  return loaded.get(photo.id) && html`<img class="photo" src=${loaded.get(photo.id)} alt="" style=${{ transform }} draggable=${false} />`;
}

export const PhotoUnder = ({ photo }) => html`<${Photo} photo=${photo} transform=${asCss(perspective(photo.handles, photo.anchors))} />`;

const tilesOf = (view) => Object.values(view.cells).filter((cell) => cell.label);

/** The cells farthest toward each corner, clockwise. A map too thin for that gets its frame's corners. */
function anchorsOf(view) {
  const [x, y, width, height] = view.scene.box;
  const farthest = ([right, down]) => tilesOf(view).reduce((best, cell) => (right * (cell.x - best.x) + 1.2 * down * (cell.y - best.y) > 0 ? cell : best));
  const cells = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(farthest).map((cell) => [cell.x, cell.y]);
  return isConvex(cells) ? cells : [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
}

async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Refusal(`${file.name} is no picture that this browser can read. Try a JPEG or a PNG.`);
  });
  const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
  const size = { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  return { ...size, address: canvas.toDataURL("image/jpeg", 0.85) };
}

const choose = ({ id }, view, [file]) =>
  act({ on: id }, async (map) => {
    const { width, height, address } = await shrunk(file);
    const [anchors, [x, y, across, down]] = [anchorsOf(view), view.scene.box];
    const scale = 0.85 * Math.min(width / across, height / down);
    const handles = anchors.map(([a, b]) => [width / 2 + (a - x - across / 2) * scale, height / 2 + (b - y - down / 2) * scale]);
    const photo = { id: `${map.id}-${Date.now()}`, width, height, anchors, handles };
    await keepPhoto(photo.id, address);
    await update("adding a photo", map, { photo });
    gesture({ isLiningUp: true });
  });

let viewport = null;

/** The photo as it is, with the grid over it at its slant. */
export function LiningUp({ map, view }) {
  const { photo } = map;
  const handles = ui.gesture.handles ?? photo.handles;
  const move = (n, to) => isConvex(handles.with(n, to)) && gesture({ handles: handles.with(n, to) });
  const drop = async () => {
    const dropped = ui.gesture.handles;
    if (!dropped) return;
    await act({ on: map.id }, (now) => now.photo?.id === photo.id && update("lining up the photo", now, { photo: { ...now.photo, handles: dropped } }));
    if (ui.gesture.handles === dropped) gesture({ handles: null });
  };
  const handle = ([x, y], n) => {
    const label = tilesOf(view).find((cell) => String([cell.x, cell.y]) === String(photo.anchors[n]))?.label ?? "corner";
    const nudge = (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      move(n, [x, y].map((at, axis) => at + (NUDGES[event.key][axis] * (event.shiftKey ? 20 : 3)) / viewport.scale));
    };
    const style = viewport && { left: `${viewport.x + x * viewport.scale}px`, top: `${viewport.y + y * viewport.scale}px` };
    return html`<button type="button" class="handle" style=${style} aria-label="Handle for ${label}. Arrows move it."
      onPointerDown=${(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove=${(event) => event.currentTarget.hasPointerCapture(event.pointerId) && move(n, viewport.pointOf(event))}
      onLostPointerCapture=${drop} onKeyDown=${nudge} onKeyUp=${drop}><span>${label}</span></button>`;
  };
  const lens = perspective(photo.anchors, handles);
  const grid = outlines(tilesOf(view), view.scene.radius, (point) => projected(lens, point));
  const under = html`<${Photo} photo=${photo} />
    <svg class="overlay" width=${photo.width} height=${photo.height} aria-hidden="true"><path class="slanted" stroke-width=${photo.width / 300} d=${grid} /></svg>`;
  const scene = { box: [0, 0, photo.width, photo.height], radius: 200, definitions: [], parts: [] };
  const onMove = (its) => {
    viewport = its;
    redraw();
  };
  return html`<${Stage} subject=${photo.id} scene=${scene} cells=${{}} under=${under} over=${handles.map(handle)} onMove=${onMove} summary="Line the grid up with the tiles." />`;
}

export const LiningUpPanel = () => html`<${Card} title="Line up the photo">
  <p>Drag each of the four handles to the middle of the tile that it names. The grid follows.</p>
  <${Button} kind="primary" onClick=${() => gesture({ isLiningUp: false })}>It lines up<//>
<//>`;

export const PhotoButtons = ({ map, view }) => html`
  <p class="note">Lay a photo of your table under the grid, and paint over it. The photo stays in this browser.</p>
  <div class="row">
    <${FileButton} accept="image/*" onFiles=${(files) => files.length && choose(map, view, files)}>Choose a photo<//>
    ${map.photo && html`
      <${Button} onClick=${() => gesture({ isLiningUp: true })}>Line it up<//>
      <${Button} pressed=${!ui.gesture.isPhotoHidden} onClick=${() => gesture({ isPhotoHidden: !ui.gesture.isPhotoHidden })}>Show it<//>
      <${Button} onClick=${() => act({ on: map.id }, (now) => update("removing the photo", now, { photo: null }))}>Remove the photo<//>`}
  </div>`;
