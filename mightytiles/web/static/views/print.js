// Sheets and pictures.

import { Field } from "../fields.js";
import { chooseFont, download, printingOf } from "../files.js";
import { share } from "../link.js";
import { changeMap, requestOf, viewOf } from "../maps.js";
import { addressOf, current } from "../places.js";
import { gesture, html, ui } from "../screen.js";
import { itemsOf, note, shelf } from "../shelf/store.js";
import { MapStage } from "../stage/map_stage.js";
import { host } from "../transport.js";
import { Button, Card, FileButton, Fold } from "../widgets.js";
import { act } from "../work.js";
import { noMap } from "./parts.js";

const optionsOf = (map) => ({ tile_mm: requestOf(map).values.tile_mm, ...printingOf(map).given() });

const get = ({ id }, file, more = {}) =>
  act({ on: id, once: file }, async (map) => {
    await download(map.name + (more.since ? " changes" : ""), file, { ...optionsOf(map), ...more, layout: map.text });
    if (file !== "sheet.pdf" || more.since) return;
    await note(`${id}/printed`, map.text);
    await note("page/print", { paper: printingOf(map).values.paper });
  });

export const printChanges = (map, since) => get(map, "sheet.pdf", { since });

function Changes({ map }) {
  const others = itemsOf("map").filter(({ id }) => id !== map.id).map((other) => [other.id, other.name, other.text]);
  const earlier = [["before", "The last growth, repair or reroll", map.before], ["printed", "The last sheet", shelf.notes[`${map.id}/printed`]], ...others].filter(([, , text]) => text && text !== map.text);
  const [chosen, , text] = earlier.find(([key]) => key === ui.gesture.since) ?? earlier[0] ?? [];
  return chosen && html`<${Fold} title="Only what has changed">
    <${Field} label="Since" choices=${Object.fromEntries(earlier.map(([key, words]) => [key, words]))} value=${chosen} onChange=${(since) => gesture({ since })} />
    <${Button} onClick=${() => printChanges(map, text)}>Download the changes<//>
  <//>`;
}

function Sharing({ map }) {
  const link = ui.gesture.link?.text === map.text && ui.gesture.link.link;
  return html`<${Card} title="Send it to the club">
    <${Button} onClick=${() => share(map)}>Share<//>
    ${link && html`<label>A link that holds the whole map<input readonly value=${link} onFocus=${({ target }) => target.select()} /></label>`}
  <//>`;
}

export function printView() {
  const map = current("map");
  if (!map) return noMap();
  const [view, form] = [viewOf(map), printingOf(map)];
  const picture = { style: form.values.look };
  const button = (file, words, more = {}, kind = "") => html`<${Button} kind=${kind} onClick=${() => get(map, file, more)}>${words}<//>`;
  return {
    stage: html`<${MapStage} map=${map} view=${view} />`,
    panel: html`
      <${Card} title="A sheet to build from">
        <div class="row">
          ${button("sheet.pdf", "Download the sheet", {}, "primary")}
          <a class="button" href=${addressOf("build")}>Build on screen</a>
          ${view?.hasPaper && button("paper-tiles.pdf", "Download the paper tiles")}
          ${view?.isShort && html`<${Button} onClick=${() => changeMap(map, "adding paper tiles", { action: "paper" })}>Make up the rest in paper<//>`}
        </div>
        ${form.show(`paper order style tile_mm mono brief${view?.hasWish ? " show_wish" : ""}${view?.legal === false ? " anyway" : ""}`)}
      <//>
      <${Card} title="A map to look at">
        <div class="row">${button("map.pdf", "For the wall (PDF)", picture)}${button("map.png", "For a chat (PNG)", picture)}${button("map.svg", "SVG", picture)}</div>
        ${form.show("look width bare")}
      <//>
      ${host.canShare && html`<${Sharing} map=${map} />`}
      <${Changes} map=${map} />
      <${Fold} title="Other files and options">
        <div class="row">${button("checklist.md", "Checklist")}${button("map.json", "JSON")}${button("map.tmx", "For the Tiled editor")}</div>
        <${FileButton} accept=".ttf" onFiles=${(files) => files.length && chooseFont(files)}>${form.fields.font.label}<//>
        ${ui.font && html`<p class="note">${ui.font.name} is used until this page is closed.</p>`}
        <${Button} onClick=${() => changeMap(map, "keeping the printing options", { action: "remember", ...optionsOf(map) })}>Keep these options in the map's file<//>
      <//>`,
  };
}
