"""Downloads, and the steps of build mode."""

from typing import Any

from mightytiles.api import workbench
from mightytiles.api.checking import refuse_if_illegal, validate
from mightytiles.api.printing import look_for, sheet_files
from mightytiles.errors import InputError
from mightytiles.files.inventory.whole import inventory_bytes
from mightytiles.files.layout.writer import layout_toml
from mightytiles.model.layout import Layout
from mightytiles.plan import remarks
from mightytiles.plan.steps import steps_for
from mightytiles.rules.report import Report
from mightytiles.sheet.exports import png_export
from mightytiles.sheet.options import PrintOptions
from mightytiles.web.body import Body


def download(body: Body) -> bytes:
    name = body.text("file")
    if name in ("my-tiles.toml", "my-tiles.csv", "my-tiles.xlsx"):
        return inventory_bytes(body.inventory(), name)
    if name == "layout.toml":
        return layout_toml(body.layout().with_tiles()).encode()
    options, (layout, report) = _options(body), _printable(body)
    if name == "map.png":
        return png_export(layout, look_for(options), 1600, body.notices)
    files = sheet_files(layout, report, options, body.notices)
    if name not in files:
        raise InputError("There is no such download.")
    return files[name]


def step(body: Body) -> dict[str, Any]:
    """The laying steps, then the closing ones."""
    layout, _ = _printable(body)
    steps = steps_for(layout, _options(body).order)
    closing = [*remarks.tracings(layout), remarks.CLIP, *remarks.put_backs(layout)]
    total = len(steps) + len(closing)
    index = min(body.number("index") or 0, total - 1)
    shown = {"index": index, "total": total, "tile": ""}
    if index >= len(steps):
        text, picture = closing[index - len(steps)], workbench.thumbnail(layout)
        return {**shown, "heading": "To finish", "text": text, "picture": picture}
    now = steps[index]
    return {
        **shown,
        "heading": now.heading,
        "text": now.instruction + (f" {remarks.first_words(layout)}" if not index else ""),
        "picture": workbench.step_picture(layout, steps, index),
        "tile": workbench.face_picture(now.up, layout.inventory.terrains),
    }


def _options(body: Body) -> PrintOptions:
    paper, order = body.text("paper") or "a4", body.text("order") or "rows"
    return PrintOptions(paper, body.flag("mono"), body.flag("brief"), order)


def _printable(body: Body) -> tuple[Layout, Report]:
    layout = body.layout(sketch=False)
    report = validate(layout)
    if not body.flag("anyway"):
        refuse_if_illegal(report, "Repair it under Check a map, or tick Print even if not legal.")
    return layout, report
