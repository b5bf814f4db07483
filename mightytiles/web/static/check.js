// Check a map.

import { $, $$, fieldsOf, make, onSubmit, picture, press, refill, shapeFields } from "./dom.js";
import { cursor, editCell, onCell, onKey, preview } from "./map.js";
import { inTurn, onUpload } from "./server.js";
import { changeMap, onChange, redraw, shown, work } from "./work.js";

// A tool's name, or the face to paint. Until one is chosen, a click only selects.
let chosen = {};
let paletteFaces = null;

async function swap(key, cell) {
  const first = cursor.swapping;
  cursor.swapping = first || !cell.face ? null : key;
  redraw();
  if (first && first !== key && cell.face) await editCell(first, "swap", cell.label);
}

const tools = {
  turn: (key) => editCell(key, "turn"),
  flip: (key) => editCell(key, "flip"),
  remove: (key) => editCell(key, "set", "."),
  swap,
};

function choose(choice) {
  chosen = choice;
  cursor.swapping = null;
  redraw();
}

// The buttons are made again only when the faces change, as their pictures are slow to load.
function showPalette(palette) {
  const faces = palette.map((entry) => entry.face + entry.picture).join();
  if (faces !== paletteFaces) {
    const button = ({ face, words, picture: svg }) =>
      make("button", { type: "button", onclick: () => choose({ face }) }, picture(svg), words, make("span", { className: "note" }));
    refill($("#palette"), palette.map(button));
  }
  paletteFaces = faces;
  $$("#palette button").forEach((button, n) => {
    press(button, chosen.face === palette[n].face);
    $("span", button).textContent = palette[n].left === null ? "" : `${palette[n].left} left`;
  });
}

async function startAfresh(request) {
  await changeMap(request);
  Object.assign(work, { locked: [], step: 0 });
}

onChange(() => {
  const { map } = shown;
  if (!map) return;
  showPalette(map.palette);
  for (const button of $$("#tile-tools button")) press(button, chosen.tool === button.dataset.tool);
  $("#fill").hidden = !map.empty;
  $("#repair").hidden = map.empty > 0;
  $("#repair").disabled = map.legal;
  for (const field of $("#settings").elements) {
    if (field !== document.activeElement) field.value = map[field.name];
  }
});

onCell.check = (key, cell) => {
  if (chosen.face) return editCell(key, "paint", chosen.face);
  return cell.face && tools[chosen.tool]?.(key, cell);
};
onKey.check = { t: tools.turn, f: tools.flip, s: swap, delete: tools.remove, backspace: tools.remove };

for (const button of $$("#tile-tools button")) {
  button.addEventListener("click", () => choose({ tool: button.dataset.tool }));
}
$("#repair").addEventListener("click", () => preview("Repair would change", { action: "repair" }));
$("#fill").addEventListener("click", () => inTurn(() => changeMap({ action: "reroll" })));
$("#settings").addEventListener("change", () => {
  const fields = fieldsOf($("#settings"));
  inTurn(() => changeMap({ action: "settings", ...fields }));
});
$("#settings").addEventListener("submit", (event) => event.preventDefault());
const shapeOf = shapeFields($("#outline"));
onSubmit($("#outline"), (fields) => inTurn(() => startAfresh({ action: "outline", shape: shapeOf(fields) })));
onUpload("#open-map", (file) => startAfresh({ action: "open", ...file }));
