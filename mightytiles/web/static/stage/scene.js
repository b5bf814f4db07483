// Python's picture, kept element by element: laying out a whole map afresh would take the browser
// longer than it takes Python to judge it.

const kept = new WeakMap();

function parsed(parts) {
  const spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  return [...new DOMParser().parseFromString(`<svg ${spaces}>${parts.join("")}</svg>`, "image/svg+xml").documentElement.children];
}

/** Give the parent just these elements, in this order. */
export function fill(parent, parts) {
  const old = kept.get(parent) ?? { parts: [], nodes: [] };
  if (old.parts === parts) return;
  const spare = new Map();
  old.parts.forEach((part, n) => spare.get(part)?.push(old.nodes[n]) ?? spare.set(part, [old.nodes[n]]));
  const reused = parts.map((part) => spare.get(part)?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  const fresh = parsed(parts.filter((_, n) => !reused[n])).reverse();
  const nodes = reused.map((node) => node ?? fresh.pop());
  let next = parent.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = next.nextElementSibling;
    else parent.insertBefore(node, next);
  }
  kept.set(parent, { parts, nodes });
}

const CORNERS = [0, 1, 2, 3, 4, 5].map((n) => [Math.sin((n * Math.PI) / 3), -Math.cos((n * Math.PI) / 3)]);

/** A path round each of the cells, perhaps seen through a `lens`. */
export const outlines = (cells, radius, lens = (point) => point) =>
  cells.map(({ x, y }) => `M${CORNERS.map(([a, b]) => lens([x + a * radius, y + b * radius]).map((n) => n.toFixed(1))).join("L")}Z`).join("");
