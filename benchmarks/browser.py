"""From a click on the map to the frame that shows its verdict, in Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from benchmarks.measure import Sample
from tests.support.server import QUIET, Server

_SETTLED = "body[aria-busy=false]"
_TIME_A_CLICK = """async (number) => {
  const start = performance.now();
  const spot = document.querySelectorAll("#map [data-cell]:not(.beside)")[number];
  await new Promise((done) => {
    new MutationObserver(() => document.body.ariaBusy === "false" && done())
      .observe(document.body, { attributeFilter: ["aria-busy"] });
    spot.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - start) / 1000;
}"""


def time_edits() -> Sample | None:
    """Paint a river bend on 35 cells of a 70-tile map, undoing each. None without a browser."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        return None
    server, seconds = Server(), []
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()

            def press(name: str) -> None:
                page.get_by_role("button", name=name).click()
                page.wait_for_selector(_SETTLED)

            page.goto(f"{server.address}#make")
            page.get_by_label("Players", exact=True).fill("7")
            page.get_by_label("Seed").fill("1")
            press("Make the map")
            page.goto(f"{server.address}#check")
            press("river bend")
            for number in range(0, 70, 2):
                seconds.append(page.evaluate(_TIME_A_CLICK, number))
                press("Undo")
    finally:
        server.stop()
    return Sample(seconds)
