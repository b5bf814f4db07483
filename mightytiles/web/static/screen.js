// What only this tab knows: where it is, and any half-made gesture. None of it is work to keep.

import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export const html = htm.bind(h);

/** A failure that the user is told of, and that is no fault of ours. */
export class Refusal extends Error {}

/** @type {Record<string, any>} */
export const ui = { view: "make", current: {}, gesture: {}, message: null, font: null };

let draw = () => {};
let isDue = false;

export function drawWith(drawer) {
  draw = drawer;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export function gesture(changes) {
  Object.assign(ui.gesture, changes);
  redraw();
}

export function tell(lines, isError = false) {
  ui.message = lines.length ? { lines, isError } : null;
  redraw();
}

export const tellToo = (lines) => tell([...new Set([...(ui.message?.lines ?? []), ...lines])]);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
