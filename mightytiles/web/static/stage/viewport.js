// Panning and zooming by drag, pinch and wheel. A press that stays put is a tap.

import { isRepeat } from "../widgets.js";

const TAP_REACH = 8;
const CLOSEST = 4;

export class Viewport {
  scale = 1;
  x = 0;
  y = 0;
  box = [0, 0, 1, 1];
  isFitted = true;
  travelled = 0;
  clicks = 0;
  pointers = new Map();

  constructor(frame, world, onTap, onMove) {
    this.frame = frame;
    this.world = world;
    this.onTap = onTap;
    this.onMove = onMove;
    frame.addEventListener("pointerdown", (event) => this.press(event));
    // Only a mouse's own events count its clicks, at the speed that its user has set.
    frame.addEventListener("mousedown", ({ detail }) => Object.assign(this, { clicks: detail }));
    frame.addEventListener("pointermove", (event) => this.drag(event));
    for (const name of ["pointerup", "pointercancel"]) frame.addEventListener(name, (event) => this.release(event));
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.watcher = new ResizeObserver(() => this.refit());
    this.watcher.observe(frame);
  }

  show(box, isNew) {
    if (!isNew && String(box) === String(this.box)) return;
    this.box = box;
    this.isFitted ||= isNew;
    this.refit();
  }

  get fittedScale() {
    return Math.min(this.frame.clientWidth / this.box[2], this.frame.clientHeight / this.box[3], 2.2) || 1;
  }

  fit() {
    this.isFitted = true;
    this.refit();
  }

  refit() {
    const [x, y, width, height] = this.box;
    const scale = this.isFitted ? this.fittedScale : this.scale;
    const middle = [this.frame.clientWidth / 2 - (x + width / 2) * scale, this.frame.clientHeight / 2 - (y + height / 2) * scale];
    this.place(scale, this.isFitted ? [middle[0], middle[1]] : [this.x, this.y]);
  }

  /** Some of the picture always stays in sight. */
  place(scale, [x, y]) {
    const [left, top, width, height] = this.box.map((length) => length * scale);
    const [across, down] = [this.frame.clientWidth, this.frame.clientHeight];
    this.scale = scale;
    this.x = Math.min(Math.max(x, across / 4 - left - width), across * 0.75 - left);
    this.y = Math.min(Math.max(y, down / 4 - top - height), down * 0.75 - top);
    this.world.style.transform = `translate(${this.x}px, ${this.y}px) scale(${scale})`;
    this.onMove();
  }

  zoom(factor, [x, y] = [this.frame.clientWidth / 2, this.frame.clientHeight / 2], [right, down] = [0, 0]) {
    const scale = Math.min(Math.max(this.scale * factor, this.fittedScale * 0.7), Math.max(CLOSEST, this.fittedScale * 2));
    const by = scale / this.scale;
    this.isFitted = false;
    this.place(scale, [x + right - (x - this.x) * by, y + down - (y - this.y) * by]);
  }

  reveal({ x, y }, radius) {
    const shift = (at, size) => Math.max(radius * this.scale - at, 0) + Math.min(size - radius * this.scale - at, 0);
    const by = [shift(this.x + x * this.scale, this.frame.clientWidth), shift(this.y + y * this.scale, this.frame.clientHeight)];
    if (!this.isFitted) this.place(this.scale, [this.x + by[0], this.y + by[1]]);
  }

  /** @returns {[number, number]} */
  inFrame({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  pointOf(event) {
    const [x, y] = this.inFrame(event);
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  press(event) {
    if (event.target.closest("button") || event.button) return;
    // A field that is being typed in must be left before the tap changes what it is about.
    this.frame.focus({ preventScroll: true });
    this.frame.setPointerCapture(event.pointerId);
    this.travelled = this.pointers.size ? TAP_REACH : 0;
    this.pointers.set(event.pointerId, this.inFrame(event));
  }

  drag(event) {
    const was = this.pointers.get(event.pointerId);
    if (!was) return;
    const now = this.inFrame(event);
    const [other] = [...this.pointers].filter(([id]) => id !== event.pointerId).map(([, at]) => at);
    const gap = (one, two) => Math.hypot(one[0] - two[0], one[1] - two[1]) || 1;
    if (this.travelled < TAP_REACH && gap(now, was) < TAP_REACH) return;
    this.travelled = TAP_REACH;
    this.pointers.set(event.pointerId, now);
    this.world.classList.add("moving");
    if (other) this.zoom(gap(now, other) / gap(was, other), other);
    else this.zoom(1, was, [now[0] - was[0], now[1] - was[1]]);
  }

  /** Not on `click`, which Chromium withholds from the first tap after a swipe. */
  release(event) {
    const isTap = this.pointers.delete(event.pointerId) && event.type === "pointerup" && this.travelled < TAP_REACH;
    if (!this.pointers.size) this.world.classList.remove("moving");
    if (!isTap) return;
    this.onTap(this.pointOf(event), event.pointerType === "mouse" ? this.clicks > 1 : isRepeat(this.lastTap, event));
    this.lastTap = event;
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(Math.exp(-Math.max(Math.min(pixels, 200), -200) / 400), this.inFrame(event));
  }
}
