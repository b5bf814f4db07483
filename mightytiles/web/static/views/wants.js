// Wants, built from menus and shown as sentences.

import { Field } from "../fields.js";
import { collectionsOf, requestOf } from "../maps.js";
import { gesture, html, ui } from "../screen.js";
import { Button } from "../widgets.js";
import { act, ask, query, steadily } from "../work.js";

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const chosen = () => ({ form: "", what: "", side: "west", numbers: ["2", "4"], ...ui.gesture.want });
const setWants = (map, changing) => requestOf(map).set({ want: [...new Set(changing(requestOf(map).values.want))] });

/** One that is chosen in the menus counts, even if nobody pressed its button. */
export async function addChosenWant(map) {
  if (!chosen().form) return;
  const answer = await ask("wants", { collections: collectionsOf(map), ...chosen(), isNew: true });
  await setWants(map, (wants) => [...wants, answer.new]);
  gesture({ want: null });
}

function Maker({ menus, onAdd }) {
  const { form, what, side, numbers } = chosen();
  const set = (changes) => gesture({ want: { ...chosen(), ...changes } });
  const kinds = Object.entries(menus.forms).map(([each, sentence]) => [each, capitalised(sentence.replace(/\bT\b/, "…").replace(/\bSIDE\b/, "…").replace(/\bN\b/g, "#"))]);
  const parts = form.match(/\b(T|N|SIDE)\b/g) ?? [];
  const counts = parts.filter((part) => part === "N");
  const group = (label, names) => names.length > 0 && html`<optgroup label=${label}>${names.map((name) => html`<option key=${name}>${name}</option>`)}</optgroup>`;
  const number = (_, n) => html`<${Field} type="number" label=${counts.length > 1 ? ["From", "To"][n] : "Number"} value=${numbers[n]} onChange=${(typed) => set({ numbers: numbers.with(n, typed) })} />`;
  return html`<div class="fields">
      <${Field} wide label="Ask for" choices=${{ "": "Choose a want…", ...Object.fromEntries(kinds) }} value=${form} onChange=${(each) => set({ form: each, what: "" })} />
      ${parts.includes("T") && html`<label>Of what<select value=${what} onChange=${({ target }) => set({ what: target.value })}>
        <option value="">Choose…</option>${group("In your tiles", menus.things.owned)}${group("Not in your tiles", menus.things.lacking)}
      </select></label>`}
      ${parts.includes("SIDE") && html`<${Field} label="Where" choices=${{}} more=${menus.sides} value=${side} onChange=${(each) => set({ side: each })} />`}
      ${counts.map(number)}
    </div>
    ${form && html`<${Button} onClick=${onAdd}>Add this want<//>`}`;
}

export function Wants({ map }) {
  const { want: wants } = requestOf(map).values;
  const menus = steadily("wants", "", query("wants", { collections: collectionsOf(map), want: wants, form: chosen().form }));
  const line = (want) => {
    const sentence = menus?.sentences?.[want] ?? want;
    return html`<li key=${want} class="row line"><span>${sentence}</span>
      <${Button} label="Drop: ${sentence}" onClick=${() => setWants(map, (all) => all.filter((other) => other !== want))}>×<//></li>`;
  };
  return html`<fieldset><legend>Wants</legend>
    <ul>${wants.map(line)}</ul>
    ${menus?.error ? html`<p class="note">${menus.error}</p>` : menus && html`<${Maker} menus=${menus} onAdd=${() => act({ once: "want" }, () => addChosenWant(map))} />`}
  </fieldset>`;
}
