// Small helpers for the page. Users' text only ever goes in as text nodes.

/** @type {(selector: string, within?: ParentNode) => any} */
export const $ = (selector, within = document) => within.querySelector(selector);
/** @type {(selector: string, within?: ParentNode) => any[]} */
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
export const picture = (svg, alt = "") => make("img", { src: svgAddress(svg), alt });

// An SVG whose parts can be clicked.
export const liveSvg = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

// Make an element like a fresh one, and leave alone the children that already are.
// Laying out a whole map again takes the browser longer than the server takes to judge it.
export function patch(element, fresh) {
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  const keyOf = (child) =>
    child.id ||
    [child.tagName, child.textContent, ...[...child.attributes].map((a) => (a.name === "class" ? "" : a.value))].join("");
  const wanted = new Set([...fresh.children].map(keyOf));
  for (const child of [...element.children]) {
    if (!wanted.has(keyOf(child))) child.remove();
  }
  const kept = new Map([...element.children].map((child) => [keyOf(child), child]));
  let next = element.firstElementChild;
  for (const child of [...fresh.children]) {
    const node = kept.get(keyOf(child)) ?? child;
    kept.delete(keyOf(child));
    if (node !== child && node.tagName === "defs") patch(node, child);
    if (node === next) next = next.nextElementSibling;
    else element.insertBefore(node, next);
  }
  while (next) {
    const stale = next;
    next = next.nextElementSibling;
    stale.remove();
  }
}

export function fillList(list, lines) {
  list.replaceChildren(...lines.map((line) => make("li", {}, line)));
}

export function fillTable(table, rows) {
  const cells = (row, index) => row.map((text) => make(index ? "td" : "th", {}, text));
  table.replaceChildren(...rows.map((row, index) => make("tr", {}, ...cells(row, index))));
}

// Replace an element's children without losing the keyboard's place among its controls.
export function refill(parent, children) {
  const controls = () => $$("button, [tabindex]", parent);
  const place = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  controls()[place]?.focus();
}

export const press = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));
export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler(fieldsOf(form), event.submitter);
  });
}

// Show only the size fields that the form's kind of shape needs, and return a reader for it.
export function shapeFields(form) {
  const show = () => {
    for (const label of $$("[data-kinds]", form)) {
      label.hidden = !label.dataset.kinds.split(" ").includes(form.elements.shape.value);
    }
  };
  form.addEventListener("change", show);
  show();
  return ({ shape: kind, size, across, down }) =>
    kind && `${kind}:${kind === "rectangle" ? `${across}x${down}` : size}`;
}

export function tell(lines, isError = false) {
  $("#message-text").textContent = lines.join("\n");
  $("#message").hidden = !lines.length;
  $("#message").classList.toggle("error", isError);
}
