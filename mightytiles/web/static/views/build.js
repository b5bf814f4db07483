// Building on screen. Progress is the cells that are laid, so the order can change at any time.

import { printingOf } from "../files.js";
import { viewOf } from "../maps.js";
import { current } from "../places.js";
import { html } from "../screen.js";
import { update } from "../shelf/store.js";
import { MapStage } from "../stage/map_stage.js";
import { Button, Card, Failure, Fold, Lines, Picture } from "../widgets.js";
import { act, query } from "../work.js";
import { noMap } from "./parts.js";

const setLaid = ({ id }, label, laidOf) => act({ on: id, isQuiet: true }, (map) => update(label, map, { laid: laidOf(map.laid ?? {}) }));
const lay = (map, { cell, tile, label }) => setLaid(map, `laying ${label}`, (laid) => ({ ...laid, [cell]: tile }));
const lift = (map, { cell, label }) => setLaid(map, `lifting ${label}`, (laid) => Object.fromEntries(Object.entries(laid).filter(([key]) => key !== cell)));

export function buildView() {
  const map = current("map");
  if (!map) return noMap();
  const [view, form] = [viewOf(map), printingOf(map)];
  const plan = query("steps", { layout: map.text, order: form.values.order, anyway: form.values.anyway });
  if (!plan || plan.error) return { stage: html`<${MapStage} map=${map} view=${view} />`, panel: plan && html`<${Failure} answer=${plan} />` };
  const left = plan.steps.filter(({ cell, tile }) => map.laid?.[cell] !== tile);
  const [next] = left;
  const stepAt = (key) => plan.steps.find(({ cell }) => cell === key);
  const last = Object.keys(map.laid ?? {}).map(stepAt).findLast((step) => step && !left.includes(step));
  const onPick = (key, isRepeat) => stepAt(key) && !isRepeat && (left.includes(stepAt(key)) ? lay : lift)(map, stepAt(key));
  const marks = { veiled: left.slice(1).map(({ cell }) => cell), target: [next?.cell] };
  const back = html`<${Button} off=${!last} onClick=${() => lift(map, last)}>Back<//>`;
  return {
    stage: html`<${MapStage} map=${map} view=${view} marks=${marks} follow=${next?.cell} onPick=${onPick} />`,
    panel: html`
      ${next ? html`<${Card} kind="step">
        <div class="tile" aria-live="polite">
          <${Picture} svg=${plan.pictures[next.face]} alt="The tile as it must lie" />
          <div><h2>Lay ${next.label}</h2><p>${next.text}</p></div>
        </div>
        <div class="row">${back}<span id="progress">${plan.steps.length - left.length} of ${plan.steps.length} laid</span><${Button} kind="primary" onClick=${() => lay(map, next)}>Next<//></div>
      <//>` : html`<${Card} title="All ${plan.steps.length} are laid. To finish:"><${Lines} kind="ruled" lines=${plan.closing} />${back}<//>`}
      <${Card}>
        <p class="note">${plan.first} You can also tap a cell, to say that it is laid or isn't.</p>
        ${form.show("order")}
        <${Button} off=${!last} onClick=${() => setLaid(map, "starting the build again", () => ({}))}>Start again<//>
      <//>
      <${Fold} title="Tiles to pick out"><${Lines} kind="ruled" lines=${plan.picks} /><//>`,
  };
}
