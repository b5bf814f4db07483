// One side of a tile that is being entered.

import { Field } from "../fields.js";
import { gesture, html, ui } from "../screen.js";
import { Button, Failure, Picture } from "../widgets.js";
import { query, steadily } from "../work.js";

const EDGES = { NE: "north-east", E: "east", SE: "south-east", SW: "south-west", W: "west", NW: "north-west" };
const PENS = { edges: "River", road: "Road", coast: "Coast" };
const plain = (terrain) => ({ terrain, edges: [], road: [], coast: [] });

/** A terrain that has since been undone gives way to the usual one. */
export const sidesOf = (form, terrains) =>
  ["river", "woods"].map((usual, n) => {
    const side = form.values.sides?.[n];
    return side && [...terrains, ""].includes(side.terrain) ? side : plain(usual);
  });

function toggled(side, pen, edge) {
  const without = (name) => side[name].filter((other) => other !== edge);
  if (side[pen].includes(edge)) return { ...side, [pen]: without(pen) };
  // A road shares its edge with nothing.
  const others = (pen === "road" ? ["edges", "coast"] : ["road"]).map((name) => [name, without(name)]);
  const drawn = { ...side, ...Object.fromEntries(others), [pen]: [...side[pen], edge] };
  return drawn.terrain === "river" && !drawn.edges.length ? { ...drawn, terrain: "plains" } : drawn;
}

export function FaceMaker({ name, side, terrains, inventory, onChange }) {
  const pen = ui.gesture[`pen ${name}`] ?? "edges";
  const face = side.terrain && steadily(name, "", query("face", { inventory, ...side }));
  const edge = ([each, words]) => html`<${Button} kind="edge ${each}" label="${name} ${each}" title="The ${words} edge" pressed=${side[pen].includes(each)} onClick=${() => onChange(toggled(side, pen, each))}>${each}<//>`;
  const penButton = ([each, words]) => html`<${Button} label="${name} ${words}" pressed=${pen === each} onClick=${() => gesture({ [`pen ${name}`]: each })}>${words}<//>`;
  return html`<fieldset>
    <legend>${name}</legend>
    <${Field} label="${name} terrain" choices=${name === "Back" ? { "": "None: one-sided" } : {}} more=${terrains} value=${side.terrain}
      onChange=${(terrain) => onChange({ ...side, terrain, edges: [] })} />
    ${side.terrain && html`
      <div class="row pens">${Object.entries(PENS).map(penButton)}</div>
      <div class="face">${face?.picture && html`<${Picture} svg=${face.picture} />`}${Object.entries(EDGES).map(edge)}</div>
      ${face?.error ? html`<${Failure} answer=${face} />` : html`<p class="note" aria-live="polite">${face?.words}</p>`}`}
  </fieldset>`;
}
