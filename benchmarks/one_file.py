"""The page as one file, against a bare Pyodide and against `serve`."""

import base64
import gzip
import json
import time
from collections.abc import Iterator
from pathlib import Path

from app.build import build
from app.runtime import HERE, PYODIDE
from benchmarks.browser import chromium, time_clicks
from benchmarks.measure import Row, Sample

_BARE = {
    "wasm": "pyodide.asm.wasm",
    "runtime": "pyodide.asm.mjs",
    "loader": "pyodide.mjs",
    "lock": "pyodide-lock.json",
    "stdlib": "python_stdlib.zip",
}
_START = """
const worker = new Worker(`data:text/javascript,${encodeURIComponent(SOURCE)}`, { type: "module" });
worker.onmessage = ({ data }) => data.progress === "" && (document.body.id = "ready");
const blocks = [...document.querySelectorAll("[type='text/plain']")];
const parts = blocks.map(({ id, textContent }) => [id, Uint8Array.fromBase64(textContent)]);
worker.postMessage({ parts: Object.fromEntries(parts) });
"""


def _bare_page() -> str:
    """Pyodide as it is published, embedded and started as ours is."""
    page = "<!doctype html><body>"
    for name, file in _BARE.items():
        data = base64.b64encode(gzip.compress((PYODIDE / file).read_bytes())).decode()
        page += f'<script type="text/plain" id="{name}">{data}</script>'
    source = json.dumps((HERE / "worker.js").read_text(encoding="utf-8"))
    return f"{page}<script>{_START.replace('SOURCE', source)}</script>"


def one_file(folder: Path) -> Iterator[Row]:
    build(folder)
    (bare := folder / "bare.html").write_text(_bare_page(), encoding="utf-8")
    ours, theirs, address = Sample([]), Sample([]), (folder / "mightytiles.html").as_uri()
    with chromium() as (browser, served):
        for sample in (ours, theirs) * 7:
            page = browser.new_context().new_page()
            start = time.perf_counter()
            page.goto(address if sample is ours else bare.as_uri(), wait_until="commit")
            if sample is ours:
                page.get_by_role("button", name="Make me a map").click()
            done = "#map .scene use" if sample is ours else "#ready"
            page.wait_for_function(f"() => document.querySelector('{done}')", polling=20)
            sample.seconds.append(time.perf_counter() - start)
            page.context.close()
        alone, serving = time_clicks(browser, folder, [(address, 70), (served, 70)])
    for work, sample, what, other, most in (
        ("From opening the file to a map", ours, "Starting a bare Pyodide", theirs, 1.5),
        ("A click in the file, to its verdict", alone, "Under `serve`", serving, 3),
    ):
        ratio = sample.median / other.median
        yield work, sample, f"{what}: {other}", f"{most} times", f"{ratio:.2f} times", ratio <= most
