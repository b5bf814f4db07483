"""A request's JSON. The page sends its whole work each time, as the text of its two files."""

import base64
from typing import Any

from mightytiles.api.inputs import Tiles, load_layout
from mightytiles.errors import InputError
from mightytiles.files.inventory.whole import parse_inventory
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import Cell
from mightytiles.limits import MAX_PLACES
from mightytiles.messages import Notices, Remedy, Voice, named
from mightytiles.model.layout import Layout
from mightytiles.tiles.inventory import Inventory
from mightytiles.values import as_whole
from mightytiles.words import one_line, savable


class Body:
    def __init__(self, values: dict[str, Any], voice: Voice) -> None:
        self.values, self.voice, self.notices = values, voice, Notices()

    def text(self, key: str) -> str:
        value = self.values.get(key) or ""
        if not isinstance(value, str):
            raise InputError(f"{key} must be text.")
        return savable(value)

    def texts(self, key: str) -> list[str]:
        values = self.values.get(key) or []
        if not isinstance(values, list):
            raise InputError(f"{key} must be a list.")
        return [Body({key: value}, self.voice).text(key) for value in values]

    def number(self, key: str, least: int = 0) -> int | None:
        if (value := self.values.get(key)) in (None, ""):
            return None
        try:
            return as_whole(value, least)
        except InputError as error:
            raise InputError(named(key) + f": {error}") from None

    def cell(self, key: str) -> Cell:
        r, _, q = self.text(key).partition(",")
        cell = as_whole(r), as_whole(q)
        if max(map(abs, cell)) > MAX_PLACES:
            raise InputError("That place is too far from the map.")
        return cell

    def upload(self) -> Reading:
        """The file's name is only ever shown, and used to tell its kind."""
        name = one_line(self.text("name"))[-120:] or "the file"
        try:
            return Reading(name, base64.b64decode(self.text("data"), validate=True))
        except ValueError:
            raise InputError(f"{name} didn't arrive whole. Try again.") from None

    def inventory(self) -> Inventory:
        return parse_inventory(Reading("My tiles.toml", self.text("inventory").encode()))

    def tiles(self) -> Tiles | None:
        inventory = self.inventory()
        return Tiles(inventory) if inventory.total else None

    def layout(self, sketch: bool = True) -> Layout:
        if not self.text("layout"):
            raise InputError("There is no map yet. Make one, or open one.")
        layout = load_layout(Reading("The map.toml", self.text("layout").encode()), [], sketch=True)
        if layout.undecided and not sketch:
            empty = layout.labels(layout.undecided, most=4)
            raise InputError(f"{empty}: still empty.", "paint them", Remedy("do", "finish"))
        return layout
