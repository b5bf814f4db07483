"""Downloads, and the steps of build mode."""

from pathlib import Path
from typing import Any

from mightytiles.api import workbench
from mightytiles.api.checking import printable
from mightytiles.errors import InputError
from mightytiles.files.inventory.whole import inventory_bytes
from mightytiles.files.layout.writer import layout_toml
from mightytiles.model.printing import PrintOptions
from mightytiles.plan import remarks
from mightytiles.plan.steps import steps_for
from mightytiles.plan.tracing import tracings
from mightytiles.web.body import Body


def download(body: Body) -> dict[str, Any]:
    # reportlab is slow to import
    from mightytiles.api.exporting import ExportRequest, export
    from mightytiles.api.printing import sheet_files

    name, options = body.text("file"), PrintOptions.of(body.values)
    if name in ("my-tiles.toml", "my-tiles.csv", "my-tiles.xlsx"):
        return {"file": inventory_bytes(body.inventory(), name)}
    if name == "layout.toml":
        return {"file": layout_toml(body.layout().with_tiles()).encode()}
    report = printable(layout := body.layout(sketch=False), bool(body.values.get("anyway")))
    if name == "map.png":
        [picture] = export(
            layout, Path(name), ExportRequest(key=options.style == "atlas"), options, body.notices
        ).values()
        return {"file": picture}
    if name not in (files := sheet_files(layout, report, options, body.notices)):
        raise InputError("There is no such download.")
    return {"file": files[name]}


def step(body: Body) -> dict[str, Any]:
    """The laying steps, then the closing ones."""
    printable(layout := body.layout(sketch=False), bool(body.values.get("anyway")))
    steps = steps_for(layout, PrintOptions.of(body.values).order)
    closing = [*tracings(layout), remarks.CLIP, *remarks.put_backs(layout)]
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
