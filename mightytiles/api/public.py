"""The functions that `import mightytiles` offers. They are a promise, so they stay few."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from mightytiles.api import checking, generating
from mightytiles.api.inputs import Tiles, load_layout, load_tiles
from mightytiles.errors import InputError
from mightytiles.files.disk import open_file, write_files
from mightytiles.files.layout.writer import layout_toml
from mightytiles.model.layout import Layout
from mightytiles.rules.report import Report
from mightytiles.sheet.options import PrintOptions
from mightytiles.tiles.inventory import Inventory

StrPath = str | os.PathLike[str]


def read_inventory(*sources: StrPath, notices: list[str] | None = None) -> Inventory:
    """Read and pool inventory files and built-in sets, such as `"core-box:2"`.

    Skipped rows and ignored keys are appended to `notices`.
    """
    tiles = load_tiles(
        [os.fspath(source) for source in sources], [] if notices is None else notices
    )
    if tiles is None:
        raise InputError("Name at least one inventory file or built-in set.")
    return tiles.inventory


def read_layout(
    path: StrPath,
    *,
    inventory: Inventory | None = None,
    read_as: Mapping[str, str] | None = None,
    notices: list[str] | None = None,
) -> Layout:
    """Read a layout file of any kind. An `inventory` replaces the layout's own tiles.

    `read_as` says what unknown words mean: `{"cave": "mountain"}`.
    """
    tiles = Tiles(inventory) if inventory else None
    meanings = [f"{word}={terrain}" for word, terrain in (read_as or {}).items()]
    notices = [] if notices is None else notices
    return load_layout(open_file(Path(path)), notices, tiles, read_as=meanings)


def generate(
    inventory: Inventory | None = None,
    *,
    players: int | None = None,
    shape: str | None = None,
    seed: int | None = None,
    method: str = "aasen",
    rivers: int | None = None,
    require: Sequence[str] = (),
    without: Sequence[str] = (),
    title: str | None = None,
    notices: list[str] | None = None,
) -> Layout:
    """Make a legal map. Each argument means what the option of that name does."""
    result = generating.generate(
        generating.Request(
            tiles=Tiles(inventory) if inventory else None,
            players=players,
            shape=shape,
            seed=seed,
            method=method,
            rivers=rivers,
            require=(require,) if isinstance(require, str) else tuple(require),
            without=(without,) if isinstance(without, str) else tuple(without),
            title=title,
        )
    )
    if notices is not None:
        notices += result.notices
    return result.layout


def validate(layout: Layout) -> Report:
    """Every problem of the layout."""
    return checking.validate(layout)


def write_sheet(
    layout: Layout,
    folder: StrPath,
    *,
    paper: str = "a4",
    mono: bool = False,
    brief: bool = False,
    force: bool = False,
    notices: list[str] | None = None,
) -> list[Path]:
    """Write a legal map's layout.toml, sheet.pdf, map.svg and checklist.md, and return their paths.

    Another layout in the folder is replaced only with `force`.
    """
    from mightytiles.api.printing import sheet_files  # reportlab is slow to import

    report = checking.validate(layout)
    checking.refuse_if_illegal(report, "Nothing was written.")
    layout, options = layout.with_tiles(), PrintOptions(paper, mono, brief)
    files = sheet_files(layout, report, options, [] if notices is None else notices)
    files["layout.toml"] = layout_toml(layout).encode()
    paths = {Path(folder) / name: data for name, data in files.items()}
    write_files(paths, [Path(folder) / "layout.toml"], force)
    return list(paths)
