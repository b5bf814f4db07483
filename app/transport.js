// How the built page reaches Python: in a worker, a job at a time. It replaces static/transport.js.

import { decoded } from "../mightytiles/web/static/bytes.js";

const NEEDED = ["WebAssembly", "Worker", "DecompressionStream", "BroadcastChannel"];
const TOO_OLD = "Python couldn't start in this browser, which may be too old or short of memory. Try a current Chrome, Edge, Firefox or Safari.";
const manifest = JSON.parse(document.getElementById("manifest").textContent);

export const host = {
  isServed: false,
  isTooOld: !NEEDED.every((name) => name in window),
  canShare: manifest.isSite,
  starting: "",
  news: "",
  onChange: () => {},
};

const jobs = [];
let [parts, worker, isReady, running, failure] = [null, null, false, null, ""];

function report(changes) {
  Object.assign(host, changes);
  host.onChange();
}

async function fetched() {
  const total = Object.values(manifest.parts).reduce((sum, part) => sum + part.size, 0);
  let loaded = 0;
  const one = async ([name, { file }]) => {
    const [response, chunks] = [await fetch(file), []];
    if (!response.ok) throw new Error(file);
    for (let reader = response.body.getReader(), chunk; !(chunk = await reader.read()).done; ) {
      chunks.push(chunk.value);
      loaded += chunk.value.length;
      report({ starting: `Fetching Python: ${Math.round((100 * loaded) / total)}% of ${Math.round(total / 1e6)} MB` });
    }
    return [name, new Uint8Array(await new Blob(chunks).arrayBuffer())];
  };
  return Object.fromEntries(await Promise.all(Object.entries(manifest.parts).map(one)));
}

/** They are at the end of the file, so that the page can show before they are read. */
async function embedded() {
  report({ starting: "Reading the file…" });
  if (document.readyState === "loading") await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  if (!document.getElementById("end")) throw new Error("cut short");
  return Object.fromEntries(Object.keys(manifest.parts).map((name) => [name, decoded(document.getElementById(name).textContent)]));
}

function fail(cause) {
  worker?.terminate();
  [worker, isReady, failure] = [null, false, cause];
  for (const { resolve } of [...(running ? [running] : []), ...jobs.splice(0)]) resolve({ error: cause, isPassing: true });
  running = null;
  report({ starting: "" });
}

function next() {
  if (running || !isReady || !jobs.length) return;
  // What the user has asked for goes ahead of what is only to be shown.
  [running] = jobs.splice(Math.max(jobs.findIndex(({ signal }) => signal), 0), 1);
  worker.postMessage({ job: running.job, body: JSON.stringify(running.body) });
}

function hear({ data }) {
  if (data.fault) return fail(isReady ? `Python stopped (${data.fault}). Your work is safe, so try once more.` : `${TOO_OLD} (${data.fault})`);
  if ("progress" in data) {
    isReady = !data.progress;
    report({ starting: data.progress });
  } else {
    running.resolve(JSON.parse(data.answer));
    running = null;
  }
  return next();
}

async function start() {
  [isReady, failure] = [false, ""];
  // A worker from a data: address runs from a file too, and is bound by the page's own policy.
  worker = new Worker(`data:text/javascript,${encodeURIComponent(manifest.worker)}`, { type: "module" });
  worker.onmessage = hear;
  worker.onerror = () => fail(TOO_OLD);
  try {
    parts ??= await (manifest.isSite ? fetched() : embedded());
  } catch {
    fail(manifest.isSite ? "Python couldn't be fetched. The first visit needs a connection." : "This file is cut short. Ask for it again.");
    return;
  }
  worker?.postMessage({ parts });
  if (manifest.isSite) keepForOffline();
}

function keepForOffline() {
  const { serviceWorker } = navigator;
  if (serviceWorker?.controller) serviceWorker.oncontrollerchange = () => report({ news: "A new version is ready. Reload the page to use it; your shelf stays." });
  serviceWorker?.register("offline.js").catch(() => {});
}

export function send(job, body, signal) {
  return new Promise((resolve, reject) => {
    const entry = { job, body, signal, resolve };
    signal?.addEventListener("abort", () => {
      if (jobs.includes(entry)) jobs.splice(jobs.indexOf(entry), 1);
      if (running === entry) {
        // Nothing else can interrupt Python.
        worker.terminate();
        running = null;
        start();
      }
      reject(signal.reason);
    });
    jobs.push(entry);
    if (failure) start();
    next();
  });
}

if (!host.isTooOld) start();
