"""A map for another program."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from mightytiles.api.checking import validate, verdict
from mightytiles.api.printing import Files, look_for
from mightytiles.errors import InputError
from mightytiles.files.layout.writer import layout_toml
from mightytiles.messages import Notices, Remedy, advice, named
from mightytiles.model.layout import Layout
from mightytiles.settings import Request, one_of, whole
from mightytiles.sheet.exports import json_export, png_export, tmx_export
from mightytiles.sheet.options import PrintOptions
from mightytiles.words import listed


@dataclass(frozen=True)
class ExportRequest(Request):
    to: Annotated[str | None, one_of(["png", "tmx", "json", "toml"])] = None
    width: Annotated[int | None, whole(16, 20_000)] = None


def export(
    layout: Layout, path: Path, request: ExportRequest, options: PrintOptions, notices: Notices
) -> dict[Path, bytes]:
    """The file, after any pictures that go with it."""
    form, look, pictures = request.to or path.suffix.lower()[1:], look_for(options), Files()
    if form not in (forms := ExportRequest.settings()["to"][0].choices):
        way = Remedy("do", "sheet") if form in ("pdf", "svg") else Remedy("set", "to")
        raise InputError(f"{path} doesn't end in {listed(forms, 'or')}.", way)
    if request.width and form != "png":
        raise InputError(named("width") + " is only for a PNG.")
    if form == "tmx":
        data, pictures = tmx_export(layout, look, f"{path.stem}-tiles")
    elif form == "png":
        data = png_export(layout, look, request.width or 1600, notices)
    elif form == "json":
        data = json_export(layout, options.order)
    else:
        data = layout_toml(layout, notices).encode()
    if not (report := validate(layout)).legal:
        cause = f"{verdict(report)} It is exported as it is."
        notices.append(advice(cause, Remedy("do", "validate", purpose="for its problems")))
    return {**{path.parent / name: picture for name, picture in pictures.items()}, path: data}
