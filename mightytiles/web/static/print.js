// Downloads, and build mode.

import { $, $$, fieldsOf, svgAddress } from "./dom.js";
import { ask, download, inTurn } from "./server.js";
import { files, onChange, save, shown, work } from "./work.js";

const request = () => ({ ...files(), ...fieldsOf($("#print")) });
let lastStep = false;

function goBy(steps) {
  inTurn(async () => {
    const step = await ask("step", { ...request(), index: Math.max(work.step + steps, 0) });
    work.step = step.index;
    save();
    lastStep = step.index === step.total - 1;
    $("#step-count").textContent = `Step ${step.index + 1} of ${step.total}`;
    $("#step-heading").textContent = step.heading;
    $("#step-text").textContent = step.text;
    $("#step-map").src = svgAddress(step.picture);
    $("#step-tile").hidden = !step.tile;
    if (step.tile) $("#step-tile").src = svgAddress(step.tile);
    $("#step-back").disabled = !step.index;
    $("#step-next").textContent = lastStep ? "Finish" : "Next";
    if (!steps) $("#build").showModal();
    if (!step.index) $("#step-next").focus();
  });
}

function next() {
  if (!lastStep) return goBy(1);
  work.step = 0;
  save();
  return $("#build").close();
}

for (const button of $$("[data-download]")) {
  button.addEventListener("click", () => inTurn(() => download(button.dataset.download, request())));
}
$("#build-mode").addEventListener("click", () => goBy(0));
$("#step-back").addEventListener("click", () => goBy(-1));
$("#step-next").addEventListener("click", next);
$("#build").addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft") goBy(-1);
  if (key === "ArrowRight" && !lastStep) goBy(1);
});
$("#print").addEventListener("change", () => {
  work.printing = fieldsOf($("#print"));
  save();
});
for (const [name, value] of Object.entries(work.printing)) {
  const field = $("#print").elements[name];
  field[field.type === "checkbox" ? "checked" : "value"] = value;
}
onChange(() => {
  $("#anyway").hidden = Boolean(shown.map?.legal);
});
