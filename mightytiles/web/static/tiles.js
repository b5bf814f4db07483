// My tiles.

import { $, $$, fillList, liveSvg, make, onSubmit, picture, press, refill, tell } from "./dom.js";
import { ask, inTurn, onUpload } from "./server.js";
import { changeTiles, files, onChange, shown } from "./work.js";

const change = (request) => inTurn(() => changeTiles(request));

function faceMaker(box, firstChoice) {
  const select = $("select", box);
  const drawn = { edges: new Set(), road: new Set(), coast: new Set() };
  const pen = () => $("input:checked", box).value;
  const maker = { face: "" };

  maker.refresh = async () => {
    if (!select.value) {
      maker.face = "";
      $(".face-picture", box).replaceChildren();
      $(".note", box).textContent = "";
      return;
    }
    const edges = Object.fromEntries(Object.entries(drawn).map(([key, set]) => [key, [...set]]));
    const made = await ask("face", { ...files(), terrain: select.value, ...edges });
    const svg = liveSvg(made.picture);
    for (const spot of $$("[data-cell]", svg)) {
      spot.setAttribute("role", "button");
      spot.setAttribute("tabindex", "0");
      press(spot, drawn[pen()].has(spot.dataset.cell));
    }
    maker.face = made.face;
    refill($(".face-picture", box), [svg]);
    $(".note", box).textContent = made.words;
  };

  maker.offer = (terrains) => {
    const chosen = select.options.length ? select.value : firstChoice;
    const options = terrains.map((name) => make("option", {}, name));
    if (box.id === "back-face") options.unshift(make("option", { value: "" }, "none (one-sided)"));
    select.replaceChildren(...options);
    select.value = options.some((option) => option.value === chosen) ? chosen : firstChoice;
  };

  function toggleEdge(event) {
    const edge = event.target.closest("[data-cell]")?.dataset.cell;
    if (!edge || (event.key && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    if (!drawn[pen()].delete(edge)) {
      drawn[pen()].add(edge);
      if (select.value === "river" && !drawn.edges.size) select.value = "plains";
      // A road shares its edge with nothing.
      for (const other of pen() === "road" ? ["edges", "coast"] : ["road"]) drawn[other].delete(edge);
    }
    inTurn(maker.refresh);
  }
  box.addEventListener("click", toggleEdge);
  box.addEventListener("keydown", toggleEdge);
  select.addEventListener("change", () => {
    drawn.edges.clear();
    inTurn(maker.refresh);
  });
  $(".pens", box).addEventListener("change", () => inTurn(maker.refresh));
  return maker;
}

const front = faceMaker($("#front-face"), "river");
const back = faceMaker($("#back-face"), "woods");

export async function drawFaces() {
  await front.refresh();
  await back.refresh();
}

function card(stack, row) {
  const button = (text, ariaLabel, request) =>
    make("button", { type: "button", ariaLabel, onclick: () => change({ ...request, row }) }, text);
  const fewer = button("−", `One fewer ${stack.words}`, { action: "count", by: -1 });
  fewer.disabled = !stack.count;
  const details = [stack.estimate ? "estimate" : "", stack.details].filter(Boolean).join("; ");
  return make(
    "li",
    { className: "card" },
    make("div", { className: "row" }, ...stack.pictures.map((svg) => picture(svg))),
    make("p", {}, stack.words),
    make("p", { className: "note" }, stack.count ? details : button("Drop", `Drop ${stack.words}`, { action: "drop" })),
    make(
      "div",
      { className: "row" },
      fewer,
      make("strong", {}, stack.count),
      button("+", `One more ${stack.words}`, { action: "count", by: 1 }),
    ),
  );
}

let drawn = null;
onChange(() => {
  const { tiles } = shown;
  if (tiles === drawn) return;
  drawn = tiles;
  $("#capacity").textContent = tiles.total
    ? tiles.capacity
    : "Start with the tiles that you own: add a box, open a file, or enter them one kind at a time below.";
  $("#estimate-note").hidden = !tiles.stacks.some((stack) => stack.estimate);
  for (const button of $$("#tiles-view [data-download]")) button.disabled = !tiles.stacks.length;
  fillList($("#tile-warnings"), tiles.warnings);
  refill($("#stacks"), tiles.stacks.map(card));
  front.offer(tiles.terrains);
  back.offer(tiles.terrains);
  const pictures = $("#new-terrain [name=picture]");
  if (pictures.options.length === 1) pictures.append(...tiles.pictures.map((name) => make("option", {}, name)));
});

for (const button of $$("[data-box]")) {
  button.addEventListener("click", () => change({ action: "box", set: button.dataset.box }));
}
$("#counted").addEventListener("click", () => change({ action: "counted" }));
onUpload("#open-tiles", (file) => changeTiles({ action: "open", ...file }));
onSubmit($("#new-tile"), (fields) =>
  inTurn(async () => {
    await changeTiles({ action: "add", ...fields, front: front.face, back: back.face });
    tell([`Added. ${shown.tiles.capacity}`]);
  }),
);
$("#new-terrain [name=color]").addEventListener("input", () => {
  $("#new-terrain [name=colored]").checked = true;
});
onSubmit($("#new-terrain"), (fields) =>
  inTurn(async () => {
    await changeTiles({ action: "terrain", ...fields, color: fields.colored ? fields.color : "" });
    tell([`${fields.name} is now among the terrains for a front or a back.`]);
  }),
);
