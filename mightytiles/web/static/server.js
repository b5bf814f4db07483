// Requests. They run one at a time, so that each sees the work as the last one left it.

import { $, make, tell } from "./dom.js";

const LARGEST_FILE = 5 * 2 ** 20;
let queue = Promise.resolve();
let waiting = 0;

class Refusal extends Error {}

export function inTurn(task) {
  waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue
    .then(() => {
      tell([]);
      return task();
    })
    .catch((error) => {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      tell([error.message], true);
      if (!(error instanceof Refusal)) console.error(error);
    })
    .finally(() => {
      waiting -= 1;
      document.body.setAttribute("aria-busy", String(waiting > 0));
    });
  return queue;
}

async function post(job, body) {
  let response;
  try {
    response = await fetch(`api/${job}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
  } catch {
    throw new Refusal("mightytiles isn't answering. Start it again, then try once more. Your work is safe.");
  }
  if (response.headers.get("Content-Type")?.includes("json")) {
    const answer = await response.json();
    if (answer.error) throw new Refusal(answer.error);
    return answer;
  }
  if (!response.ok) throw new Refusal(`The request failed (${response.status}). Your work is safe.`);
  return { file: await response.blob(), notices: JSON.parse(response.headers.get("X-Notices")) };
}

export async function ask(job, body) {
  const answer = await post(job, body);
  if (answer.notices.length) tell(answer.notices);
  return answer;
}

export async function download(name, body) {
  const address = URL.createObjectURL((await ask("download", { ...body, file: name })).file);
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function onUpload(selector, handler) {
  const input = $(selector);
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    inTurn(async () => {
      // One byte past the limit is enough for the server to refuse it in its own words.
      const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
      input.value = "";
      const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      await handler({ name: file.name, data });
    });
  });
}
