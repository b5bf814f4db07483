// Make a map.

import { $, $$, make, onSubmit, picture, press, shapeFields } from "./dom.js";
import { onCell } from "./map.js";
import { ask, inTurn } from "./server.js";
import { changeMap, files, onChange, redraw, save, work } from "./work.js";

const form = $("#make");
const shapeOf = shapeFields(form);
let candidates = [];

const linesOf = (text) => text.split(/[\n;]/).filter((line) => line.trim());

function showMethodFields() {
  $("[data-counts-rivers]").hidden = form.elements.rivers.disabled = form.elements.method.value === "rulebook";
  for (const label of $$("[data-world]")) {
    label.hidden = $("select", label).disabled = form.elements.method.value !== "world";
  }
}

function setLocks(keys) {
  work.locked = keys;
  save();
  redraw();
}

async function take(candidate) {
  await changeMap({ layout: candidate.layout });
  work.step = 0;
  setLocks([]);
}

function card(candidate) {
  const button = make(
    "button",
    { type: "button", title: candidate.remark, onclick: () => inTurn(() => take(candidate)) },
    picture(candidate.picture),
    `Seed ${candidate.seed}`,
  );
  return make("li", {}, button);
}

onSubmit(form, (fields, button) =>
  inTurn(async () => {
    const request = { ...files(), ...fields, shape: shapeOf(fields), want: linesOf(fields.want), count: button?.value };
    const made = (await ask("make", request)).candidates;
    candidates = made.length > 1 ? made : [];
    $("#candidates").replaceChildren(...candidates.map(card));
    await take(made[0]);
    $("#stage").scrollIntoView({ block: "nearest" });
  }),
);

onChange(() => {
  $$("#candidates button").forEach((button, n) => press(button, candidates[n].layout === work.layout));
  $("#candidates").classList.toggle("unwanted", !candidates.some(({ layout }) => layout === work.layout));
  $("#unlock").disabled = !work.locked.length;
});

onCell.make = (key) =>
  setLocks(work.locked.includes(key) ? work.locked.filter((other) => other !== key) : [...work.locked, key]);
$("#unlock").addEventListener("click", () => setLocks([]));
$("#reroll").addEventListener("click", () =>
  inTurn(() => changeMap({ action: "reroll", all: true, locked: work.locked })),
);
form.addEventListener("change", showMethodFields);
showMethodFields();
