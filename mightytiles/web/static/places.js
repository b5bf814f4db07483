// Which view is open, and on which item. The address holds both, so Back and a reload find them.

import { redraw, ui } from "./screen.js";
import { itemsOf, note, shelf } from "./shelf/store.js";

export const LINK = "#map=";

// The kind of item that each view is about.
const SUBJECTS = { shelf: "map", tiles: "tiles", make: "map", check: "map", play: "map", print: "map", build: "map", worlds: "world" };
const subjectOf = (item) => (item.kind === "globe" ? "world" : item.kind);

export function current(subject = SUBJECTS[ui.view]) {
  const item = shelf.items[ui.current[subject]];
  return item ?? itemsOf(subject, subject === "world" ? "globe" : "").at(-1);
}

export const addressOf = (view) => `#${view}${current(SUBJECTS[view]) ? `/${current(SUBJECTS[view]).id}` : ""}`;

let gesturesFor = "";

/** A gesture belongs to one view of one item. */
export function dropStrayGestures() {
  const place = addressOf(ui.view);
  if (place !== gesturesFor) ui.gesture = {};
  gesturesFor = place;
}

export function followAddress() {
  const [view, id] = location.hash.slice(1).split("/");
  ui.view = Object.hasOwn(SUBJECTS, view) ? view : "make";
  ui.current = { ...shelf.notes["page/current"], ...ui.current };
  if (shelf.items[id]) ui.current[subjectOf(shelf.items[id])] = id;
  dropStrayGestures();
  redraw();
}

/** In this view if that is about such items, and otherwise in their usual one. */
export function show(item, view = "") {
  const subject = subjectOf(item);
  const usual = { map: "make", tiles: "tiles", world: "worlds" }[subject];
  ui.current[subject] = item.id;
  note("page/current", { ...ui.current });
  go(view || (SUBJECTS[ui.view] === subject && ui.view !== "shelf" ? ui.view : usual));
}

export function go(view) {
  // A link stays until its map is on the shelf, and then leaves the history, or Back would open it again.
  if (location.hash !== addressOf(view)) history[location.hash.startsWith(LINK) ? "replaceState" : "pushState"](null, "", addressOf(view));
  followAddress();
}
