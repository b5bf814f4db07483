// Making a map, and rerolling its parts.

import { addMap, changed, collectionsOf, preview, previewOf, requestOf, tickedIds, viewOf } from "../maps.js";
import { addressOf, current } from "../places.js";
import { counted, html, tell } from "../screen.js";
import { itemsOf, update } from "../shelf/store.js";
import { MapStage } from "../stage/map_stage.js";
import { Button, Card, Fold, Lines, Picture, Submitting } from "../widgets.js";
import { act, ask, query } from "../work.js";
import { AfterChanges, Preview, Starts, TileTicks } from "./parts.js";
import { Wants, addChosenWant } from "./wants.js";

const CHOICES = 6;

/** @returns {Record<string, any>} */
const asked = (map) => ({ ...requestOf(map).given(), ...(itemsOf("tiles").length && { tiles: tickedIds(map) }) });

const make = (map, count, usual = {}) =>
  act({ once: "make" }, async () => {
    await addChosenWant(map);
    const request = asked(map);
    // With nothing else to size it by, a map is for four.
    const players = request.players || (request.names || request.team ? "" : 4);
    const { layouts, told } = await ask("make", { ...usual, ...request, players, count, collections: collectionsOf(map) });
    const name = request.title?.trim() || `Map for ${players || request.names?.split(",").filter((each) => each.trim()).length || "teams"}`;
    await addMap("making a map", name, layouts[0], { request, told, choices: count > 1 ? layouts : [] });
    // The old map's form goes back to its own request. The first one stays, for Undo to find.
    if (map) await requestOf(map).reset();
    if (usual.rivers) tell([]); // they are about what nobody asked for
  });

/** A map that is being played on is changed only once the user has seen how. */
const reroll = ({ id }, isInPlay) =>
  act({ on: id, once: "reroll" }, async (map) => {
    await addChosenWant(map);
    const request = asked(map);
    const job = { ...request, seed: "", action: "reroll", all: true, locked: map.locks };
    if (isInPlay) {
      preview(map, "rerolling", job, () => requestOf(map).reset(), { request });
      return;
    }
    const { layout, told } = await changed(map, job);
    await update("rerolling", map, { text: layout, request, told, before: map.text });
    await requestOf(map).reset();
  });

const setLocks = ({ id }, label, locksOf) => act({ on: id, isQuiet: true }, (map) => update(label, map, { locks: locksOf(map.locks ?? []) }));

function Choices({ map }) {
  const choice = (layout) => {
    const answer = query("thumbnail", { layout, judged: true });
    const choose = () => act({ on: map.id }, (now) => now.text === layout || update("choosing another map", now, { text: layout, locks: [] }));
    return html`<li><${Button} kind="cover" pressed=${layout === map.text} title=${answer?.remark} onClick=${choose}>
      ${answer?.picture && html`<${Picture} svg=${answer.picture} />`}${answer?.caption ?? "…"}<span class="note">${answer?.remark?.split(".")[0]}</span>
    <//></li>`;
  };
  return map.choices?.includes(map.text) && html`<${Card} title="Choose one"><ul class="choices">${map.choices.map(choice)}</ul><//>`;
}

const Welcome = () => html`<div class="welcome">
  <span class="icon"></span>
  <h2>A campaign map that you can really build</h2>
  <p>From the Mighty Empires tiles that you own, with every river connected and a fair start for everyone.</p>
  <${Button} kind="primary" onClick=${() => make(null, 1, requestOf(null).values.method ? {} : { rivers: 2 })}>Make me a map<//>
</div>`;

export function makeView() {
  const map = current("map");
  const form = requestOf(map);
  const view = map && viewOf(map);
  const locks = (map?.locks ?? []).filter((key) => !view?.cells || view.cells[key]);
  const onPick = (key, isRepeat) => {
    const label = `${locks.includes(key) ? "unlocking" : "locking"} ${view.cells[key].label}`;
    if (!isRepeat) setLocks(map, label, (now) => [...now.filter((other) => other !== key), ...(locks.includes(key) ? [] : [key])]);
  };
  return {
    stage: map ? html`<${MapStage} map=${map} view=${view} marks=${{ locked: locks }} onPick=${onPick} />` : html`<${Welcome} />`,
    panel: map && previewOf(map) ? html`<${Preview} map=${map} preview=${previewOf(map)} />` : html`
      ${map && html`<${AfterChanges} map=${map} />`}
      ${map && !itemsOf("tiles").length && html`<${Card} kind="lead">
        <p>So far, maps come from a guess at what is in a box. For one that you can be sure to build:</p>
        <a class="button primary" href=${addressOf("tiles")}>Enter your own tiles</a>
      <//>`}
      ${map && html`<${Choices} map=${map} />`}
      ${map && html`<${Card}>
        <p class="note">${locks.length ? `${counted(locks.length, "cell")} locked.` : "Tap the cells that you like, to lock them."} A reroll keeps those and all that players hold, and follows the wants and the method below.</p>
        <div class="row">
          <${Button} onClick=${() => reroll(map, view?.isInPlay)}>Reroll the rest<//>
          <${Button} off=${!locks.length} onClick=${() => setLocks(map, "unlocking all", () => [])}>Unlock all<//>
          <a class="button" href=${addressOf("print")}>Print it</a>
        </div>
      <//>`}
      <${Card} title="A new map">
        <${Submitting} onSubmit=${() => make(map, 1)}>
          ${form.show("players teams names title")}
          <${TileTicks} map=${map} hasOtherTiles=${view?.hasOtherTiles} />
          <${Wants} map=${map} />
          <${Fold} title="Shape and size">${form.show("shape size across down board tile_mm paper_tiles")}<//>
          <${Fold} title="Method and more">${form.show("method rivers fill land temperature climate age coast band home seed team unbalanced explain")}<//>
          <div class="row sticky">
            <button class="primary">Make the map</button>
            <${Button} onClick=${() => make(map, CHOICES)}>Show ${CHOICES} to pick from<//>
          </div>
        <//>
      <//>
      <${Starts} starts=${view?.starts} />
      ${map?.told?.length > 0 && html`<${Fold} title="The rolls of the dice"><${Lines} kind="ruled" lines=${map.told} /><//>`}`,
  };
}
