// Print the page's modules as one script, with the worker's transport in place of the server's.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const swap = {
  name: "transport",
  setup: (bundler) => bundler.onResolve({ filter: /\/transport\.js$/ }, () => ({ path: at("transport.js") })),
};
const entryPoints = [at("../mightytiles/web/static/main.js")];
const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false, plugins: [swap] });
process.stdout.write(outputFiles[0].contents);
