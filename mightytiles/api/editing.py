"""Small changes to a map."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mightytiles.errors import InputError
from mightytiles.files.layout.reader import check_player, marker_name
from mightytiles.grid.cells import Cell, columns_and_rows, label_to_cell
from mightytiles.limits import check_cell_count, check_grid_size
from mightytiles.model.campaign import DRAWN_MARKERS, Holding
from mightytiles.model.layout import Layout
from mightytiles.model.parts import Made
from mightytiles.rules.checker import check
from mightytiles.tiles.notation import parse_face
from mightytiles.values import as_whole
from mightytiles.version import __version__
from mightytiles.words import nearest, quoted, tidy

# What each action takes after the cell, as the command line writes it.
ACTIONS = {
    "clear": "",
    "unmark": "=castle",
    "set": "=woods",
    "flip": "",
    "turn": "",
    "swap": ",F5",
    "hold": "=Red",
    "capital": "=Red",
    "mark": "=castle",
    "name": "=Crow Wood",
    "note": "=besieged",
}


class Edit(NamedTuple):
    action: str
    cell: Cell
    value: str = ""


class Edited(NamedTuple):
    layout: Layout
    notices: list[str]


def parse_edits(layout: Layout, action: str, text: str) -> list[Edit]:
    """One option of the command line, such as `--hold C3,D4:F6=Red`."""
    where, separator, value = text.partition("," if action == "swap" else "=")
    if bool(separator) != bool(ACTIONS[action]) and action != "turn":
        raise InputError(f"--{action} {quoted(text)}: write it as --{action} C3{ACTIONS[action]}")
    if action == "set" and not set(where) & set(",:"):
        return [
            Edit(action, label_to_cell(where, layout.ground.shifted), value)
        ]  # perhaps a new tile
    values = value.split(",") if action in ("mark", "unmark") else [value]
    return [Edit(action, cell, each) for cell in layout.tiles_in(where) for each in values]


def edit(layout: Layout, edits: Sequence[Edit]) -> Edited:
    """The edited map, legal or not."""
    editor = _Editor(layout.with_tiles())
    for action, cell, value in edits:
        if action not in ACTIONS:
            raise InputError(f"{quoted(action)} is not a way to edit a map.")
        if cell not in editor.faces and action != "set":
            raise InputError(f"There is no tile at {layout.label(cell)}.")
        try:
            editor.apply(action, cell, value.strip())
        except InputError as error:
            raise InputError(f"{editor.label(cell)}: {error}") from None
    edited = editor.finished()
    if not edited.provenance.made:
        edited = edited.changed(made=Made(__version__, None, "", {}, edited.fingerprint))
    return Edited(edited, editor.notices)


def makes_worse(before: Layout, after: Layout) -> bool:
    """Whether the edit brought an error that the map didn't have."""

    def untiled(layout: Layout) -> int:
        return len(layout.faces) - len(layout.assignment.tiles)

    known = {(p.code, p.cells if p.code != "stock-short" else ()) for p in check(before).errors}
    return any(
        (p.code, p.cells if p.code != "stock-short" else ()) not in known
        or (p.code == "stock-short" and untiled(after) > untiled(before))
        for p in check(after).errors
    )


class _Editor:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.faces, self.picks = dict(layout.faces), dict(layout.supply.picks)
        self.holdings, self.players = dict(layout.campaign.holdings), list(layout.players)
        self.touched: set[Cell] = set()
        self.notices: list[str] = []

    def label(self, cell: Cell) -> str:
        return self.layout.label(cell)

    def apply(self, action: str, cell: Cell, value: str) -> None:
        if action in ("set", "flip", "turn", "swap"):
            self.touched.add(cell)
            getattr(self, f"_{action}")(cell, value)
        elif action == "capital":
            name = check_player(value, self.layout)
            self.players = [replace(p, capital=cell) if p.name == name else p for p in self.players]
        else:
            self.holdings[cell] = self._changed(self.holdings.get(cell, Holding()), action, value)
            if self.holdings[cell] == Holding():
                del self.holdings[cell]

    def finished(self) -> Layout:
        check_cell_count(len(self.faces), "The map")
        if self.faces.keys() - self.layout.faces.keys():
            check_grid_size(
                *columns_and_rows(self.faces, self.layout.ground.shifted), "With that tile, the map"
            )
        gone = self.layout.faces.keys() - self.faces.keys()
        edited = self.layout.changed(
            faces=self.faces, picks=self.picks, holdings=self.holdings, players=tuple(self.players)
        )
        if gone:
            edited = edited.moved(lambda cell: None if cell in gone else cell)
        return edited.with_tiles(self.touched).within_names()

    def _changed(self, holding: Holding, action: str, value: str) -> Holding:
        if action == "clear":
            return replace(holding, held_by="", markers=())
        if action == "hold":
            return replace(holding, held_by=value and check_player(value, self.layout))
        if action in ("name", "note"):
            return (
                replace(holding, name=value) if action == "name" else replace(holding, note=value)
            )
        if not value:
            raise InputError("name the marker, such as castle, city or mine.")
        others = tuple(marker for marker in holding.markers if tidy(marker) != tidy(value))
        if action == "mark":
            in_use = (marker for on in self.holdings.values() for marker in on.markers)
            name = next(
                (known for known in in_use if tidy(known) == tidy(value)), marker_name(value)
            )
            if name not in DRAWN_MARKERS and (meant := nearest(tidy(name), DRAWN_MARKERS)):
                self.notices.append(
                    f"{quoted(name)} will be a lettered disc. Did you mean {meant}?"
                )
            return replace(holding, markers=(*others, name))
        if others == holding.markers:
            raise InputError(f"there is no {quoted(value)} here.")
        return replace(holding, markers=others)

    def _set(self, cell: Cell, value: str) -> None:
        if value != ".":
            self.faces[cell] = parse_face(value, self.layout.inventory.classes)
        elif cell in self.holdings or any(player.capital == cell for player in self.players):
            raise InputError(
                "a capital, flag, marker, name or note is on this tile. Move that first."
            )
        elif self.faces.keys() == {cell}:
            raise InputError("a map needs at least one tile.")
        else:
            self.faces.pop(cell, None)

    def _flip(self, cell: Cell, _value: str) -> None:
        if cell not in self.picks:
            raise InputError("no tile of the inventory lies here, so its other face is unknown.")
        sides = [written.face for written in self.layout.inventory.stacks[self.picks[cell]].faces]
        if len(sides) < 2:
            raise InputError("this tile is one-sided.")
        self.faces[cell] = sides[sides[0].unturned() == self.faces[cell].unturned()]

    def _turn(self, cell: Cell, value: str) -> None:
        if not self.faces[cell].edges:
            raise InputError(f"{self.faces[cell]} has no river, so turning it changes nothing.")
        self.faces[cell] = self.faces[cell].turned(as_whole(value or 1))

    def _swap(self, cell: Cell, value: str) -> None:
        other = label_to_cell(value, self.layout.ground.shifted)
        if other not in self.faces:
            raise InputError(f"there is no tile at {self.label(other)} to swap with.")
        self.touched.add(other)
        self.faces[cell], self.faces[other] = self.faces[other], self.faces[cell]
        picks = {
            to: self.picks.pop(at)
            for at, to in {cell: other, other: cell}.items()
            if at in self.picks
        }
        self.picks |= picks
