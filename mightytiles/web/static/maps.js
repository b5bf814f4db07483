// What the views of a map share: showing it, changing it, and adding one.

import { Form } from "./fields.js";
import { show } from "./places.js";
import { Refusal, gesture, ui } from "./screen.js";
import { add, itemsOf, newItem, note, shelf, update } from "./shelf/store.js";
import { act, ask, query, remember, steadily } from "./work.js";

export const requestOf = (map) => new Form("make", map?.id, map?.request);

/** Until a map has ticked some that are on the shelf, it is the first collection. */
function ticked(map) {
  const [ids, all] = [requestOf(map).values.tiles, itemsOf("tiles")];
  const chosen = all.filter((each) => ids?.includes(each.id));
  return chosen.length || ids?.length === 0 ? chosen : all.slice(0, 1);
}

export const tickedIds = (map) => ticked(map).map(({ id }) => id);
export const collectionsOf = (map) => ticked(map).map(({ name, text, owner }) => ({ name, inventory: text, owner }));

export const canBeAtlas = () => ["make", "play", "print"].includes(ui.view);
export const isAtlas = () => canBeAtlas() && !shelf.notes["page/plain"];

const viewing = (map, layout, round = null) => ({ layout, view: ui.view, atlas: isAtlas(), round, collections: collectionsOf(map) });

/** A preview stands only while the map is the one that it was made from. */
export const previewOf = (map) => (ui.gesture.preview?.from === map.text ? ui.gesture.preview : null);

export const viewOf = (map, round = null) =>
  steadily("map", map.id, query("show", viewing(map, previewOf(map)?.layout ?? map.text, round)));

export async function changed(map, request) {
  const body = viewing(map, map.text);
  const answer = await ask("map", { ...body, ...request });
  remember("show", { ...body, layout: answer.layout }, answer.view);
  return answer;
}

export const changeMap = ({ id }, label, request, once = "") =>
  act({ on: id, once }, async (map) => update(label, map, { text: (await changed(map, request)).layout }));

/** It goes from the request too, or the next reroll would bring it back. */
export const forgetWant = ({ id }, want) =>
  act({ on: id, once: want }, async (map) => {
    const without = (values) => ({ ...values, want: (values?.want ?? []).filter((other) => other !== want) });
    const { layout } = await changed(map, { action: "roster", unwant: [want] });
    await update("forgetting a want", map, { text: layout, request: without(map.request) });
    const { key } = requestOf(map);
    if (shelf.notes[key]) await note(key, without(shelf.notes[key]));
  });

export const clickCell = (map, label, cell, tool, value = "") => changeMap(map, label, { action: "click", cell, tool, value });

/** Show what an action would do. It is done only when the user agrees, with the changes in `also`. */
export const preview = ({ id }, label, request, onAccept = () => {}, also = {}) =>
  act({ on: id, once: label }, async (map) => {
    const { layout, told, changed: cells } = await changed(map, request);
    gesture({ preview: { from: map.text, layout, told, cells, label, onAccept, also } });
  });

export const acceptPreview = ({ id }, { from, layout, label, cells, onAccept, also }) =>
  act({ on: id, once: "accept" }, async (map) => {
    if (map.text === layout) return;
    if (map.text !== from) throw new Refusal("The map has changed since that was worked out, so nothing was done.");
    await update(label, map, { ...also, text: layout, before: from });
    onAccept();
    gesture({ preview: null, accepted: { layout, cells } });
  });

export async function addMap(label, name, text, more, view = "") {
  const map = newItem("map", name, text, more);
  await add(label, map);
  show(map, view);
  return map;
}

export const rename = ({ id }, name) =>
  act({ on: id }, async (item) => {
    if (!name.trim()) throw new Refusal("It needs a name.");
    const isTitled = item.kind === "map" || item.kind === "world";
    const text = isTitled ? (await changed(item, { action: "settings", title: name })).layout : item.text;
    await update(`renaming ${item.name}`, item, { name: name.trim(), text });
  });
