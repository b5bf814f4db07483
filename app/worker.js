// Pyodide, started from the parts that the page hands over. It is given no network.

const BASE = "https://parts.invalid/";
let answer = null;

const unpacked = (bytes) => new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
const imported = async (bytes) => import(`data:text/javascript,${encodeURIComponent(await unpacked(bytes).text())}`);

/** The length of an index, the index, and then the files end to end. */
function install(FS, buffer) {
  const first = 4 + new DataView(buffer).getUint32(0);
  let at = first;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, first - 4)))) {
    FS.mkdirTree(`/app/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`/app/${path}`, new Uint8Array(buffer, at, size), { canOwn: true });
    at += size;
  }
}

async function start(parts) {
  postMessage({ progress: "Starting Python…" });
  const answers = { "pyodide.asm.wasm": unpacked(parts.wasm), "python_stdlib.zip": unpacked(parts.stdlib) };
  self.fetch = async (address) => new Response(answers[String(address).slice(BASE.length)].body, { headers: { "Content-Type": "application/wasm" } });
  // The benchmark's bare Pyodide has none.
  const packages = parts.packages && unpacked(parts.packages).arrayBuffer();
  const [{ loadPyodide }, runtime, lock] = await Promise.all([imported(parts.loader), imported(parts.runtime), unpacked(parts.lock).text()]);
  const python = await loadPyodide({ indexURL: BASE, packageBaseUrl: BASE, createPyodideModule: runtime.default, lockFileContents: lock });
  if (packages) {
    postMessage({ progress: "Loading mightytiles…" });
    install(python.FS, await packages);
    answer = python.runPython("import sys; sys.path.insert(0, '/app'); from in_browser import answer; answer");
  }
  postMessage({ progress: "" });
}

self.onmessage = async ({ data }) => {
  try {
    if (data.parts) await start(data.parts);
    else postMessage({ answer: answer(data.job, data.body) });
  } catch (error) {
    postMessage({ fault: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
