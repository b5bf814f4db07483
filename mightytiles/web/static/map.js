// The map on screen: drawing it, and picking cells by mouse, touch or keyboard.

import { $, $$, fillList, fillTable, liveSvg, patch, press, svgAddress } from "./dom.js";
import { ask, inTurn } from "./server.js";
import { acceptMap, changeMap, files, onChange, redraw, shown, work } from "./work.js";

export const cursor = { selected: null, swapping: null };
// For each view: what a click does, and what its keys do.
export const onCell = {};
export const onKey = {};

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
let drawn = null;

export const selectedCell = () => shown.map?.cells[cursor.selected];

export function editCell(key, tool, value = "", more = {}) {
  return changeMap({ action: "edit", cell: key, tool, value, ...more });
}

// Show what an action would do, and do it only if the player agrees.
export function preview(heading, request) {
  inTurn(async () => {
    const map = await ask("map", { ...files(), ...request });
    const dialog = $("#preview");
    $("h2", dialog).textContent = heading;
    $("img", dialog).src = svgAddress(map.picture);
    fillList($("ul", dialog), map.changes);
    dialog.returnValue = "no";
    dialog.onclose = () => dialog.returnValue === "yes" && acceptMap(map);
    dialog.showModal();
  });
}

function draw() {
  const { map } = shown;
  $("#no-map").hidden = Boolean(map);
  $("#map-area").hidden = !map;
  $("#fairness").classList.toggle("unwanted", !map?.fairness.length);
  if (!map) return;
  if (!drawn) $("#map").append(liveSvg(map.picture));
  else if (drawn !== map.picture) patch($("#map svg"), liveSvg(map.picture));
  drawn = map.picture;
  for (const spot of $$("#map [data-cell]")) {
    const key = spot.dataset.cell;
    spot.classList.toggle("beside", !map.cells[key].face);
    spot.classList.toggle("locked", work.locked.includes(key));
    spot.classList.toggle("swapping", key === cursor.swapping);
    spot.classList.toggle("selected", key === cursor.selected);
  }
  $("#map-title").textContent = map.title;
  $("#map-title").hidden = !map.title;
  $("#summary").textContent = map.summary;
  $("#verdict").textContent = map.verdict;
  $("#verdict").className = map.legal ? "legal" : map.empty && !map.problems.length ? "unfinished" : "";
  fillList($("#problems"), map.problems);
  $("#stock").textContent = map.stock.join(" ");
  $("#use-my-tiles").hidden = !map.otherTiles;
  const cell = selectedCell();
  $("#cursor").textContent = cell ? `${cell.label} ${cell.face || "An empty place"}` : "";
  fillTable($("#fairness table"), map.fairness);
  $("#starts-verdict").textContent = map.startsVerdict;
  $("#fairness .note").textContent = map.spreads;
}

function choose(key) {
  cursor.selected = key;
  redraw();
  const act = onCell[document.body.dataset.view];
  if (act) inTurn(() => shown.map?.cells[key] && act(key, shown.map.cells[key]));
}

function moveCursor([down, right]) {
  const editing = document.body.dataset.view === "check";
  const places = Object.entries(shown.map.cells).filter(([, cell]) => editing || cell.face);
  const from = selectedCell();
  if (!from) {
    [cursor.selected] = places.find(([, cell]) => cell.face);
    return;
  }
  const away = ([, cell]) => Math.abs(cell.column - from.column - right);
  const ahead = places.filter(
    ([, cell]) => cell.row === from.row + down && (down || (cell.column - from.column) * right > 0),
  );
  cursor.selected = ahead.sort((one, other) => away(one) - away(other))[0]?.[0] ?? cursor.selected;
}

$("#map").addEventListener("click", (event) => {
  const spot = event.target.closest("[data-cell]");
  if (spot) choose(spot.dataset.cell);
});

$("#map").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const shortcut = onKey[document.body.dataset.view]?.[event.key.toLowerCase()];
  const key = cursor.selected;
  if (STEPS[event.key]) {
    moveCursor(STEPS[event.key]);
    redraw();
  } else if (selectedCell() && (event.key === "Enter" || event.key === " ")) {
    choose(key);
  } else if (selectedCell() && shortcut) {
    inTurn(() => shortcut(key, shown.map.cells[key]));
  } else {
    return;
  }
  event.preventDefault();
});

$("#zoom").addEventListener("click", () => press($("#zoom"), $("#map-scroll").classList.toggle("enlarged")));
$("#use-my-tiles").addEventListener("click", () => inTurn(() => changeMap({ action: "use-my-tiles" })));
onChange(draw);
