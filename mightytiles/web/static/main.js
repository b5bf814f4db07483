// Start the page, and switch between its views.

import { $, $$, tell } from "./dom.js";
import { showIfMoved } from "./running.js";
import { inTurn } from "./server.js";
import { drawFaces } from "./tiles.js";
import { catchUp, onChange, redraw, shown, travel, work } from "./work.js";
import "./check.js";
import "./keep.js";
import "./make.js";
import "./print.js";

function showView() {
  const links = $$("nav a");
  const current = links.find((link) => link.hash === location.hash) ?? links[work.layout ? 1 : 0];
  const view = current.hash.slice(1);
  document.body.dataset.view = view;
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  for (const part of $$("[data-views], [data-needs-map]")) {
    const elsewhere = part.dataset.views && !part.dataset.views.split(" ").includes(view);
    part.hidden = Boolean(elsewhere || ("needsMap" in part.dataset && !shown.map));
  }
  $("#undo").disabled = !work.undo.length;
  $("#redo").disabled = !work.redo.length;
}

const undo = () => inTurn(() => travel("undo", "redo"));
const redo = () => inTurn(() => travel("redo", "undo"));

$("#undo").addEventListener("click", undo);
$("#redo").addEventListener("click", redo);
$("#dismiss").addEventListener("click", () => tell([]));
document.addEventListener("keydown", (event) => {
  const busyElsewhere = event.target instanceof HTMLInputElement || $("dialog[open]");
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || busyElsewhere || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
window.addEventListener("hashchange", () => {
  tell([]);
  redraw();
});
window.addEventListener("storage", () => inTurn(catchUp));
onChange(showView);
// The view is settled now, so that the first saved map doesn't switch it.
showView();
history.replaceState(null, "", `#${document.body.dataset.view}`);
inTurn(async () => {
  await showIfMoved();
  await catchUp();
  await drawFaces();
});
