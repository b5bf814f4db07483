// The player's work: the text of an inventory and of a layout, kept by the browser.

import { tell } from "./dom.js";
import { ask } from "./server.js";

const KEY = "mightytiles";
const MOST_UNDOS = 60;
const blank = { inventory: "", layout: "", undo: [], redo: [], locked: [], step: 0, printing: {} };

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export const work = { ...blank, ...load() };
// What the server last said of that work.
export const shown = { tiles: null, map: null };
const listeners = [];

export const files = () => ({ inventory: work.inventory, layout: work.layout });
export const onChange = (listener) => listeners.push(listener);

export function redraw() {
  for (const listener of listeners) listener();
}

export function save() {
  // A large map's history may not fit, and the map matters more.
  for (const kept of [work, { ...work, undo: [], redo: [] }]) {
    try {
      localStorage.setItem(KEY, JSON.stringify(kept));
      return;
    } catch {
      continue;
    }
  }
  tell(["This browser can't remember your work. Save your files before you close the page."], true);
}

function record(changed) {
  if (Object.entries(changed).some(([key, text]) => work[key] !== text)) {
    Object.assign(work, { undo: [...work.undo, files()].slice(-MOST_UNDOS), redo: [] }, changed);
  }
  save();
  redraw();
}

export async function changeTiles(request) {
  const tiles = await ask("tiles", { ...files(), ...request });
  const map = work.layout ? await ask("map", { ...files(), inventory: tiles.inventory }) : null;
  Object.assign(shown, { tiles, map });
  record({ inventory: tiles.inventory });
}

export function acceptMap(map) {
  shown.map = map;
  record({ layout: map.layout });
}

export async function changeMap(request) {
  acceptMap(await ask("map", { ...files(), ...request }));
}

export async function show(texts) {
  const tiles = await ask("tiles", texts);
  const map = texts.layout ? await ask("map", texts) : null;
  Object.assign(shown, { tiles, map });
  Object.assign(work, texts);
  redraw();
}

export async function travel(from, to) {
  if (!work[from].length) return;
  const now = files();
  await show(work[from].at(-1));
  Object.assign(work, { [from]: work[from].slice(0, -1), [to]: [...work[to], now] });
  save();
  redraw();
}

// Take up what another tab has saved, so that this one never writes stale work over it.
export async function catchUp() {
  Object.assign(work, load());
  await show(files());
}
