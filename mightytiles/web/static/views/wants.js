// Wants, built from menus and shown as sentences.

import { Field } from "../fields.js";
import { collectionsOf } from "../maps.js";
import { gesture, html, ui } from "../screen.js";
import { shelf } from "../shelf/store.js";
import { Button } from "../widgets.js";
import { act, ask, query, steadily } from "../work.js";

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function Maker({ menus, onAdd }) {
  const { form = "", what = menus.things.owned[0], side = "west", numbers = ["2", "4"] } = ui.gesture.want ?? {};
  const set = (changes) => gesture({ want: { form, what, side, numbers, ...changes } });
  const kinds = Object.entries(menus.forms).map(([each, sentence]) => [each, capitalised(sentence.replace(/\bT\b/, "…").replace(/\bSIDE\b/, "…").replace(/\bN\b/g, "#"))]);
  const parts = form.match(/\b(T|N|SIDE)\b/g) ?? [];
  const counts = parts.filter((part) => part === "N");
  const group = (label, names) => html`<optgroup label=${label}>${names.map((name) => html`<option>${name}</option>`)}</optgroup>`;
  const number = (_, n) => html`<${Field} type="number" label=${counts.length > 1 ? ["From", "To"][n] : "Number"} value=${numbers[n]} onChange=${(typed) => set({ numbers: numbers.with(n, typed) })} />`;
  return html`<div class="fields">
      <${Field} wide label="Ask for" choices=${{ "": "Choose a want…", ...Object.fromEntries(kinds) }} value=${form} onChange=${(chosen) => set({ form: chosen })} />
      ${parts.includes("T") && html`<label>Of what<select value=${what} onChange=${({ target }) => set({ what: target.value })}>
        ${group("In your tiles", menus.things.owned)}${group("Not in your tiles", menus.things.lacking)}
      </select></label>`}
      ${parts.includes("SIDE") && html`<${Field} label="Where" choices=${{}} more=${menus.sides} value=${side} onChange=${(chosen) => set({ side: chosen })} />`}
      ${counts.map(number)}
    </div>
    ${form && html`<${Button} onClick=${() => onAdd({ form, what, side, numbers })}>Add this want<//>`}`;
}

export function Wants({ map, form }) {
  const body = { collections: collectionsOf(map), want: form.values.want };
  const menus = steadily("wants", "", query("wants", body));
  const wanted = () => shelf.notes[form.key]?.want ?? form.values.want;
  const onAdd = (parts) =>
    act({ once: "want" }, async () => {
      const answer = await ask("wants", { ...body, ...parts });
      await form.set({ want: [...new Set([...wanted(), answer.new])] });
      gesture({ want: null });
    });
  const line = (want) => {
    const sentence = menus?.sentences?.[want] ?? want;
    return html`<li key=${want} class="row line"><span>${sentence}</span>
      <${Button} label="Drop: ${sentence}" onClick=${() => form.set({ want: wanted().filter((other) => other !== want) })}>×<//></li>`;
  };
  return html`<fieldset><legend>Wants</legend>
    <ul>${form.values.want.map(line)}</ul>
    ${menus?.error ? html`<p class="note">${menus.error}</p>` : menus && html`<${Maker} menus=${menus} onAdd=${onAdd} />`}
  </fieldset>`;
}
