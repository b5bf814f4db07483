// Cards that several views of a map have.

import { Field } from "../fields.js";
import { acceptPreview, changeMap, requestOf, tickedIds } from "../maps.js";
import { addressOf } from "../places.js";
import { gesture, html, ui } from "../screen.js";
import { itemsOf } from "../shelf/store.js";
import { Button, Card, Lines, Table } from "../widgets.js";
import { printChanges } from "./print.js";

export const noMap = () => ({
  panel: html`<${Card} title="No map yet">
    <p><a href=${addressOf("make")}>Make one</a>, <a href=${addressOf("check")}>draw the one on your table</a>, or press Open.</p>
  <//>`,
});

export const Preview = ({ map, preview }) => html`<${Card} title="What would change">
  <div class="row">
    <${Button} kind="primary" onClick=${() => acceptPreview(map, preview)}>Make these changes<//>
    <${Button} onClick=${() => gesture({ preview: null })}>Leave it as it was<//>
  </div>
  <p class="note">The cells that change are ringed on the map.</p>
  <${Lines} kind="ruled" lines=${preview.told} />
<//>`;

export const justChanged = (map) => (ui.gesture.accepted?.layout === map.text ? ui.gesture.accepted.cells : null);

export const AfterChanges = ({ map }) =>
  justChanged(map) && html`<${Card} kind="lead"><${Button} kind="primary" onClick=${() => printChanges(map, map.before)}>Print only these changes<//><//>`;

export function TileTicks({ map, hasOtherTiles = false }) {
  const [all, ids] = [itemsOf("tiles"), tickedIds(map)];
  const tick = ({ id, name }) => {
    const onChange = (isOn) => requestOf(map).set({ tiles: [...ids.filter((other) => other !== id), ...(isOn ? [id] : [])] });
    return html`<${Field} key=${id} type="checkbox" label=${name} value=${ids.includes(id)} onChange=${onChange} />`;
  };
  return all.length > 0 && html`<fieldset><legend>Tiles to build from</legend>${all.map(tick)}
    ${hasOtherTiles && html`<p class="note">This map has its own list of tiles, which is not the same.</p>
      <${Button} onClick=${() => changeMap(map, "changing the map's tiles", { action: "use-tiles" })}>Use the ticked tiles for this map<//>`}
  </fieldset>`;
}

export const Starts = ({ starts }) =>
  starts && html`<${Card} title="Starts"><p>${starts.verdict}</p><${Table} rows=${starts.table} /><p class="note">${starts.spreads}</p><//>`;
