// Keep a map.

import { $, $$, fieldsOf, fillTable, make, onSubmit, press, refill, tell } from "./dom.js";
import { cursor, editCell, onCell, preview, selectedCell } from "./map.js";
import { inTurn } from "./server.js";
import { changeMap, onChange, redraw, shown } from "./work.js";

// A player, a marker or a tool.
let chosen = { tool: "select" };
let described = null;

function choose(choice) {
  chosen = choice;
  redraw();
}

function holder({ name, color }) {
  const swatch = make("span", { className: "swatch" });
  swatch.style.background = color;
  const button = make("button", { type: "button", onclick: () => choose({ player: name }) }, swatch, name);
  press(button, chosen.player === name);
  return button;
}

function showDescription() {
  const cell = selectedCell();
  const form = $("#describe");
  $("#describe-heading").textContent = cell?.face ? `Name ${cell.label}` : "Select a cell to name it";
  for (const control of form.elements) control.disabled = !cell?.face;
  if (described === cell) return;
  described = cell;
  for (const field of [form.elements.name, form.elements.note]) {
    if (field !== document.activeElement) field.value = cell?.[field.name] ?? "";
  }
}

onChange(() => {
  const { map } = shown;
  if (!map) return;
  refill($("#holders"), map.players.map(holder));
  for (const button of $$("#marker-tools button")) {
    const { marker, tool } = button.dataset;
    press(button, marker ? chosen.marker === marker : chosen.tool === tool);
  }
  $("#grow").elements.players.placeholder = `now ${map.players.length}`;
  $("#drop-player").hidden = !chosen.player;
  $("#holdings").hidden = !map.holdings.length;
  fillTable($("#holdings table"), map.holdings);
  showDescription();
});

onCell.keep = (key, cell) => {
  const { player, marker, tool } = chosen;
  if (player) return editCell(key, "hold", cell.held_by === player ? "" : player);
  if (marker) return editCell(key, cell.markers.includes(marker) ? "unmark" : "mark", marker);
  if (tool !== "capital") return null;
  return cell.held_by ? editCell(key, "capital", cell.held_by) : tell(["Hand this cell to a player first."]);
};

for (const button of $$("#marker-tools button")) {
  button.addEventListener("click", () => choose({ ...button.dataset }));
}
for (const event of ["input", "click"]) {
  $("#other-marker").addEventListener(event, ({ target }) => {
    if (target.value.trim()) choose({ marker: target.value.trim() });
  });
}
$("#drop-player").addEventListener("click", () => {
  const name = chosen.player;
  chosen = { tool: "select" };
  inTurn(() => changeMap({ action: "drop-player", name }));
});
onSubmit($("#add-player"), (fields) =>
  inTurn(async () => {
    await changeMap({ action: "add-player", ...fields });
    $("#add-player").reset();
  }),
);
function describe() {
  const [key, fields] = [cursor.selected, fieldsOf($("#describe"))];
  inTurn(() => editCell(key, "describe", "", fields));
}
// Leaving a field saves it too, as the next click on the map would empty it.
$("#describe").addEventListener("change", describe);
onSubmit($("#describe"), describe);
onSubmit($("#grow"), (fields) => preview("Growing would change", { action: "grow", ...fields }));
