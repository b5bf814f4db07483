"""From a click on the map to the frame that shows its verdict, in Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Row, Sample
from mightytiles import export, generate
from tests.support.page import User
from tests.support.server import QUIET, Server

_CLICKS = 21
_TIME_THE_NEXT_CLICK = """() => {
  const clicked = new Promise((done) => addEventListener("pointerup", done, { capture: true }));
  window.timing = clicked.then(async ({ timeStamp }) => {
    await new Promise((done) => {
      new MutationObserver(() => document.body.ariaBusy === "false" && done())
        .observe(document.body, { attributeFilter: ["aria-busy"] });
    });
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return (performance.now() - timeStamp) / 1000;
  });
}"""


@contextmanager
def chromium() -> Iterator[tuple[Browser, str]]:
    """With the address of a `serve`."""
    server = Server()
    try:
        with sync_playwright() as playwright:
            path = shutil.which("chromium") or shutil.which("chromium-browser")
            yield playwright.chromium.launch(executable_path=path, args=QUIET), server.address
    finally:
        server.stop()


def time_clicks(browser: Browser, folder: Path, pages: list[tuple[str, int]]) -> list[Sample]:
    """Paint a river bend and undo it, taking turns on a map of each size at each address."""
    painters = []
    for address, size in pages:
        layout = generate(shape=f"hexagon:{size}", players=7, seed=1)
        export(layout, folder / "map.toml", force=True)
        user = User(browser.new_context().new_page(), folder, address)
        user.open(folder / "map.toml")
        user.press("river bend")
        painters.append((user, list(layout.grid)[:: size // _CLICKS], Sample([])))
    for number in range(_CLICKS):
        for user, labels, sample in painters:
            user.page.evaluate(_TIME_THE_NEXT_CLICK)
            user.page.mouse.click(*user.place_of(labels[number]))
            sample.seconds.append(user.page.evaluate("timing"))
            user.press("Undo")
    return [sample for _, _, sample in painters]


def clicks(folder: Path) -> Iterator[Row]:
    with chromium() as (browser, address):
        large, small = time_clicks(browser, folder, [(address, 700), (address, 70)])
    ratio = large.median / small.median
    yield "A click on 70 tiles, to its verdict", small, "", "100 ms", "", small.median <= 0.1
    yield (
        "The same on 700 tiles",
        large,
        f"70 tiles: {small}",
        "4 times",
        f"{ratio:.1f} times",
        ratio <= 4,
    )
