"""The functions that `import mightytiles` offers. They are a promise, so they stay few.

A keyword means what the option of its name does.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from mightytiles.api import checking, editing, generating, growing, repairing, worlds
from mightytiles.api.inputs import ReadOptions, Tiles, load_layout, load_tiles
from mightytiles.errors import InputError, MightyTilesError
from mightytiles.files.disk import open_file, write_files, write_pictures
from mightytiles.files.layout.writer import layout_toml
from mightytiles.making.request import MapRequest
from mightytiles.messages import Notices, Voice
from mightytiles.model.layout import Layout
from mightytiles.rules.report import Report
from mightytiles.sheet.options import PrintOptions
from mightytiles.tiles.inventory import Inventory

StrPath = str | os.PathLike[str]
Words = str | Sequence[str]
# Cells, each with its value: {"C3,D4:F6": "Red"}.
ByCells = Mapping[str, str | int] | None


class _Keywords(Voice):
    actions: ClassVar[Mapping[str, str]] = {
        "add-players": "give edit() their names",
        "add-sprue": 'read "fork-sprue" into the inventory too',
        "finish": "give generate() its path as start",
        "more-tiles": "give a larger inventory",
        "repair": "call repair()",
        "table-world": "call generate(method='world')",
        "validate": "call validate()",
    }


@contextmanager
def _spoken(given: Mapping[str, Any]) -> Iterator[Notices]:
    """Word a call's notices and its failure in the call's own keywords."""
    notices, voice = Notices(), _Keywords(list(given))
    try:
        yield notices
    except MightyTilesError as error:
        error.args = (voice.say(error.message),)
        raise
    finally:
        if given["notices"] is not None:
            given["notices"].extend(map(voice.say, notices))


def read_inventory(*sources: StrPath, notices: list[str] | None = None) -> Inventory:
    """Read and pool inventory files and built-in sets, such as `"core-box:2"`.

    Skipped rows and ignored keys are appended to `notices`.
    """
    with _spoken(locals()) as said:
        if tiles := load_tiles([os.fspath(source) for source in sources], said):
            return tiles.inventory
    raise InputError("Name at least one inventory file or built-in set.")


def read_layout(
    path: StrPath,
    *,
    inventory: Inventory | None = None,
    rules: str | None = None,
    shifted: str | None = None,
    read_as: Mapping[str, str] | None = None,
    notices: list[str] | None = None,
) -> Layout:
    """Read a layout file of any kind. An `inventory` replaces the layout's own tiles."""
    with _spoken(given := locals()) as said:
        tiles = _tiles(inventory)
        return load_layout(open_file(Path(path)), said, tiles, ReadOptions.of(given))


def generate(
    inventory: Inventory | None = None,
    *,
    players: int | None = None,
    names: Words = (),
    shape: str | None = None,
    seed: int | None = None,
    method: str = "aasen",
    rivers: int | None = None,
    fill: str | None = None,
    balance: bool = True,
    require: Words = (),
    without: Words = (),
    start: Layout | StrPath | None = None,
    reroll: str | None = None,
    rules: str | None = None,
    land: str | None = None,
    temperature: str | None = None,
    climate: str | None = None,
    age: str | None = None,
    coast: str | None = None,
    band: str | None = None,
    title: str | None = None,
    explain: bool = False,
    notices: list[str] | None = None,
) -> Layout:
    """Make a legal map. `start` is a map to reroll, or the file of a sketch."""
    if players == 0:  # a map with no capitals
        players, shape = None, shape or "hexagon:10"
    with _spoken(given := locals()) as said:
        tiles = _tiles(inventory)
        if isinstance(start, Layout):
            start = _stocked(start, inventory)
        elif start is not None:
            start = load_layout(open_file(Path(start)), said, tiles, sketch=True)
        result = generating.generate(MapRequest.of(given), said, tiles, start)
        said += result.told
    return result.layout


def world(
    *,
    shape: str | None = None,
    seed: int | None = None,
    land: str | None = None,
    temperature: str | None = None,
    climate: str | None = None,
    age: str | None = None,
    coast: str | None = None,
    title: str | None = None,
) -> Layout:
    """Make a whole world from its climate, with no stock."""
    with _spoken(given := locals() | {"notices": None}):
        return worlds.make_world(worlds.WorldRequest.of(given))[0]


def validate(layout: Layout) -> Report:
    """Every problem of the layout."""
    return checking.validate(layout)


def repair(
    layout: Layout,
    *,
    inventory: Inventory | None = None,
    window: str | None = None,
    shape: str | None = None,
    notices: list[str] | None = None,
) -> Layout:
    """The nearest legal map that the tiles can build. `notices` hears what was changed."""
    with _spoken(given := locals()) as said:
        request, tiles = repairing.RepairRequest.of(given), _tiles(inventory)
        result = repairing.repair(_stocked(layout, inventory), request, said, tiles)
        said += result.told
    return result.layout


def edit(
    layout: Layout,
    *,
    names: Words = (),
    clear: Words = (),
    unmark: ByCells = None,
    set: ByCells = None,
    flip: Words = (),
    turn: ByCells = None,
    swap: ByCells = None,
    hold: ByCells = None,
    capital: ByCells = None,
    mark: ByCells = None,
    name: ByCells = None,
    note: ByCells = None,
    title: str | None = None,
    anyway: bool = False,
    notices: list[str] | None = None,
) -> Layout:
    """A changed copy of the map. A change that brings a new error needs `anyway`."""
    with _spoken(given := locals()) as said:
        return editing.edit(layout.changed(title=title or layout.title), given, said).layout


def grow(
    layout: Layout,
    *,
    inventory: Inventory | None = None,
    players: int | None = None,
    names: Words = (),
    tiles: int | None = None,
    side: str | None = None,
    seed: int | None = None,
    notices: list[str] | None = None,
) -> Layout:
    """A copy of the map with more tiles at its rim, and a capital for each new player."""
    with _spoken(given := locals()) as said:
        request, source = growing.GrowRequest.of(given), _tiles(inventory)
        return growing.grow(_stocked(layout, inventory), request, said, source).layout


def export(
    layout: Layout,
    path: StrPath,
    *,
    to: str | None = None,
    width: int | None = None,
    mono: bool = False,
    force: bool = False,
    notices: list[str] | None = None,
) -> list[Path]:
    """Save the map as png, json, tmx or toml, by the path's ending, and return what was written."""
    from mightytiles.api import exporting  # reportlab is slow to import

    with _spoken(given := locals()) as said:
        request, options = exporting.ExportRequest.of(given), PrintOptions.of(given)
        return write_pictures(exporting.export(layout, Path(path), request, options, said), force)


def write_sheet(
    layout: Layout,
    folder: StrPath,
    *,
    paper: str = "a4",
    mono: bool = False,
    brief: bool = False,
    order: str = "rows",
    tile_mm: float | None = None,
    since: Layout | None = None,
    anyway: bool = False,
    force: bool = False,
    notices: list[str] | None = None,
) -> list[Path]:
    """Write a legal map's layout.toml, sheet.pdf, map.svg and checklist.md, and return their paths.

    Another layout in the folder is replaced only with `force`.
    """
    from mightytiles.api.printing import sheet_files  # reportlab is slow to import

    with _spoken(given := locals()) as said:
        report, layout = checking.printable(layout, anyway), layout.with_tiles()
        files = sheet_files(layout, report, PrintOptions.of(given), said, since)
        files["layout.toml"] = layout_toml(layout).encode()
        paths = {Path(folder) / name: data for name, data in files.items()}
        write_files(paths, [Path(folder) / "layout.toml"], force)
    return list(paths)


def _stocked(layout: Layout, inventory: Inventory | None) -> Layout:
    return layout.with_inventory(inventory) if inventory else layout


def _tiles(inventory: Inventory | None) -> Tiles | None:
    return Tiles(inventory) if inventory else None
