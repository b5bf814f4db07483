// A link that holds a whole map after its #, which a browser sends to no server.

import { decoded, encoded } from "./bytes.js";
import { LARGEST_FILE, shelve } from "./files.js";
import { LINK, show } from "./places.js";
import { Refusal, gesture, tell, tellToo } from "./screen.js";
import { itemsOf } from "./shelf/store.js";
import { act } from "./work.js";

/** It stops once it is past the limit, however much more the stream holds. */
async function through(bytes, stream) {
  const [reader, parts] = [new Blob([bytes]).stream().pipeThrough(stream).getReader(), []];
  for (let size = 0, part; size <= LARGEST_FILE && !(part = await reader.read()).done; size += part.value.length) parts.push(part.value);
  return new Uint8Array(await new Blob(parts).slice(0, LARGEST_FILE + 1).arrayBuffer());
}

export const share = ({ id }) =>
  act({ on: id }, async (map) => {
    const packed = encoded(await through(new TextEncoder().encode(map.text), new CompressionStream("deflate")));
    const link = location.href.split("#")[0] + LINK + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    gesture({ link: { text: map.text, link } });
    await navigator.clipboard?.writeText(link).then(() => tell(["The link is copied. It holds the map as it is now."]), () => {});
  });

export function openLink() {
  if (!location.hash.startsWith(LINK)) return;
  const packed = location.hash.slice(LINK.length).replaceAll("-", "+").replaceAll("_", "/");
  act({ once: packed }, async () => {
    let bytes;
    try {
      bytes = await through(decoded(packed), new DecompressionStream("deflate"));
    } catch {
      throw new Refusal("That link is cut short or damaged. Ask for it again, or for the map as a file.");
    }
    const text = new TextDecoder().decode(bytes);
    const same = itemsOf("map").find((map) => map.text === text);
    const map = same ?? (await shelve("Shared map.toml", encoded(bytes)));
    if (!map) return;
    show(map, map.kind === "map" ? "play" : "");
    if (!same) tellToo([`${map.name} is now on your shelf. It is your own copy.`]);
  });
}
