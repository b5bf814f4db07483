// The first release kept one inventory and one map in localStorage. They go on the shelf, with
// their history, and the old copy is left where it is.

import { encoded } from "../bytes.js";
import { attempt } from "../work.js";
import { adopt, lastAdopted, newItem, note } from "./store.js";

function keptByRelease() {
  try {
    const text = localStorage.getItem("mightytiles");
    return { text, work: JSON.parse(text) };
  } catch {
    return {};
  }
}

async function mapFrom(work, tiles) {
  const opened = await attempt("open", { name: "map.toml", data: encoded(new TextEncoder().encode(work.layout)) });
  const { steps = [] } = await attempt("steps", { layout: work.layout, order: work.printing?.order, anyway: true });
  return newItem("map", opened.title || "My map", work.layout, {
    request: { ...opened.request, tiles: [tiles.id] },
    locks: work.locked ?? [],
    laid: Object.fromEntries(steps.slice(0, work.step ?? 0).map(({ cell, tile }) => [cell, tile])),
  });
}

export async function adoptReleasedWork() {
  const { text, work } = keptByRelease();
  if (!work || text === (await lastAdopted())) return;
  const tiles = newItem("tiles", "My tiles", "");
  const map = await mapFrom({ ...work, layout: work.layout ?? "" }, tiles);
  const [past, future] = [work.undo ?? [], [...(work.redo ?? [])].reverse()];
  const states = [...past, work, ...future].map(({ inventory, layout }) => ({
    [tiles.id]: inventory ? { ...tiles, text: inventory } : null,
    [map.id]: layout ? { ...map, text: layout } : null,
  }));
  const steps = states.slice(1).map((state, n) => ({
    label: "an earlier change",
    changes: [tiles.id, map.id].map((id) => ({ before: states[n][id], after: state[id] })).filter(({ before, after }) => before?.text !== after?.text),
  }));
  await adopt(text, steps, future.length, states[past.length]);
  const printing = Object.entries(work.printing ?? {}).map(([name, value]) => [name, value === "on" || value]);
  await note(`${map.id}/print`, Object.fromEntries(printing));
}
