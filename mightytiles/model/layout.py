"""A map: what lies on each cell, and everything that is saved with it."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from mightytiles.errors import InputError
from mightytiles.grid.board import Board
from mightytiles.grid.cells import Cell, Shifted, cell_to_label, column_of, label_to_cell, moved
from mightytiles.tiles.assignment import Assignment, assign
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.values import PLAYER_COLORS
from mightytiles.words import listed

T = TypeVar("T")

DRAWN_MARKERS = ("castle", "city", "mine")  # any other is a lettered disc


@dataclass(frozen=True)
class Player:
    name: str
    color: str | None = None
    capital: Cell | None = None


@dataclass(frozen=True)
class Holding:
    """What the campaign has put on one cell."""

    held_by: str = ""
    markers: tuple[str, ...] = ()
    name: str = ""
    note: str = ""


class Allowance(NamedTuple):
    """An error that the players accept, anywhere or at one cell."""

    code: str
    cell: Cell | None = None


@dataclass(frozen=True)
class Made:
    """How a map was made."""

    version: str
    seed: int | None
    command: str
    options: Mapping[str, str | int | bool | tuple[str, ...]]
    fingerprint: str = ""


@dataclass(frozen=True)
class Source:
    """The TOML that a layout was read from, so that saving can keep what the user wrote in it."""

    text: str
    as_read: "Layout"
    is_toml: bool = True  # or else a bare grid, put into TOML for its comments' sake
    offset: Cell = (0, 0)  # how far the cells have moved since


@dataclass(frozen=True)
class Layout:
    faces: Mapping[Cell, Face]
    title: str = ""
    rules: str = "aasen"
    sides: int | None = None
    shifted: Shifted = "even"
    allow: tuple[Allowance, ...] = ()
    players: tuple[Player, ...] = ()
    holdings: Mapping[Cell, Holding] = field(default_factory=dict)
    inventory: Inventory = field(default_factory=Inventory)  # no stacks: stock is unlimited
    picks: Mapping[Cell, int] = field(default_factory=dict)
    made: Made | None = None
    wish: Mapping[Cell, Face] = field(default_factory=dict)  # what the map was fitted to
    numbers: Mapping[Cell, str] = field(default_factory=dict)  # a globe figure's dice numbers
    origin: Cell = (0, 0)  # where A1 has gone, after growth to the north or west
    source: Source | None = field(default=None, compare=False, repr=False)

    @property
    def grid(self) -> dict[str, str]:
        """Each cell's face by its name, in reading order: `{"A1": "woods", "B1": "river:E-W"}`."""
        return {self.label(cell): str(self.faces[cell]) for cell in sorted(self.faces)}

    @cached_property
    def board(self) -> Board:
        return Board(self.faces, self.sides)

    @cached_property
    def assignment(self) -> Assignment:
        if not self.inventory.stacks:
            return Assignment({}, None)
        return assign(self.decided, self.inventory, self.picks)

    @property
    def decided(self) -> dict[Cell, Face]:
        return {cell: face for cell, face in self.faces.items() if face != UNDECIDED}

    @property
    def undecided(self) -> list[Cell]:
        return sorted(cell for cell, face in self.faces.items() if face == UNDECIDED)

    @property
    def fingerprint(self) -> str:
        cells = sorted(self.faces.items())
        text = ";".join(f"{r},{q},{terrain},{edges}" for (r, q), (terrain, edges) in cells)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def label(self, cell: Cell) -> str:
        return cell_to_label(cell, self.shifted)

    def labels(self, cells: Iterable[Cell], most: int = 12) -> str:
        return listed(map(self.label, cells), most=most)

    def tile_at(self, label: str) -> Cell:
        """The named cell, which must be on the map."""
        cell = label_to_cell(label, self.shifted)
        if cell not in self.faces:
            raise InputError(f"There is no tile at {self.label(cell)}.")
        return cell

    def tiles_in(self, text: str) -> list[Cell]:
        """The cells of a list such as `C3,D4:F6`. A range may take in empty places."""
        cells = []
        for part in text.split(","):
            if ":" not in part:
                cells.append(self.tile_at(part))
                continue
            ends = [label_to_cell(end, self.shifted) for end in part.split(":", 1)]
            top, bottom = sorted(r for r, _ in ends)
            left, right = sorted(column_of(end, self.shifted) for end in ends)
            inside = [
                cell
                for cell in sorted(self.faces)
                if top <= cell[0] <= bottom and left <= column_of(cell, self.shifted) <= right
            ]
            if not inside:
                raise InputError(f"There are no tiles in {part.strip().upper()}.")
            cells += inside
        return list(dict.fromkeys(cells))

    def allows(self, code: str, cells: Collection[Cell]) -> bool:
        return any(
            allowed == code and (cell is None or cell in cells) for allowed, cell in self.allow
        )

    def color_of(self, player: Player) -> str:
        """The player's own colour, the one that their name says, or one that is still free."""
        chosen = {p.name: p.color or PLAYER_COLORS.get(p.name.title()) for p in self.players}
        free = [color for color in PLAYER_COLORS.values() if color not in chosen.values()]
        without = [name for name, color in chosen.items() if not color]
        return (
            chosen[player.name]
            or (free or ["#222222"])[without.index(player.name) % max(len(free), 1)]
        )

    def realm_of(self, player: Player) -> list[Cell]:
        """The cells that a player holds. A capital is theirs until someone else takes it."""
        held = {cell for cell, holding in self.holdings.items() if holding.held_by == player.name}
        if player.capital and not self.holdings.get(player.capital, Holding()).held_by:
            held.add(player.capital)
        return sorted(held & self.faces.keys())

    def with_faces(self, changes: Mapping[Cell, Face]) -> "Layout":
        """The same outline with other faces on some cells."""
        return self._keeping_board(faces={**self.faces, **changes})

    def with_sides_stated(self) -> "Layout":
        """So that a later change to the outline can't move the sides that rivers were laid by."""
        return self._keeping_board(sides=self.board.sides)

    def _keeping_board(self, **changes: Any) -> "Layout":
        changed = replace(self, **changes)
        vars(changed)["board"] = self.board
        return changed

    def with_made(self, made: Made) -> "Layout":
        """All that has been worked out about the map still holds."""
        changed = copy(self)
        vars(changed)["made"] = made
        return changed

    def with_tiles(self, touched: Collection[Cell] = ()) -> "Layout":
        """The layout as it is saved: a pick and the exact terrain for every cell."""
        if not self.inventory.stacks:
            return self
        found = assign(self.decided, self.inventory, self.picks, touched)
        faces = dict(self.faces)
        for cell, (_, written) in found.tiles.items():
            if faces[cell].terrain != written.face.terrain:
                faces[cell] = Face(written.face.terrain, faces[cell].edges)
        picks = {cell: offer.stack for cell, offer in found.tiles.items()}
        settled = replace(self, faces=faces, picks=picks)
        # Neither can have changed, and working them out again would double the time.
        vars(settled).update(board=self.board, assignment=found)
        return settled

    def with_inventory(self, inventory: Inventory) -> "Layout":
        """The map with other tiles. A pick carries over to the row of the same kind of tile."""
        old, new = self.inventory, inventory
        rows: dict[object, int] = {}
        for number, stack in enumerate(new.stacks):
            if stack.count:
                rows.setdefault(replace(stack, count=0), number)
                rows.setdefault(stack.kind, number)
        same = [rows.get(replace(stack, count=0), rows.get(stack.kind)) for stack in old.stacks]
        picks = {cell: row for cell, pick in self.picks.items() if (row := same[pick]) is not None}
        own = tuple(terrain for terrain in old.terrains if terrain.name not in new.custom)
        kept = replace(new, terrains=new.terrains + own, dice=new.dice or old.dice)
        return replace(self, inventory=kept, picks=picks)

    def moved_by(self, offset: Cell) -> "Layout":
        """The same ground under other names."""

        def carried(values: Mapping[Cell, T]) -> dict[Cell, T]:
            return {moved(cell, offset): value for cell, value in values.items()}

        return replace(
            self,
            faces=carried(self.faces),
            allow=tuple(Allowance(code, at and moved(at, offset)) for code, at in self.allow),
            players=tuple(
                replace(player, capital=player.capital and moved(player.capital, offset))
                for player in self.players
            ),
            holdings=carried(self.holdings),
            picks=carried(self.picks),
            wish=carried(self.wish),
            numbers=carried(self.numbers),
            origin=moved(self.origin, offset),
            source=self.source and replace(self.source, offset=moved(self.source.offset, offset)),
        )

    def within_names(self) -> "Layout":
        """Moved, if need be, so that no cell is above row 1 or left of column A."""
        rows = max(-min(r for r, _ in self.faces), 0)
        rows += rows % 2  # by whole pairs, so that the same rows stay shifted
        columns = max(-min(column_of(cell, self.shifted) for cell in self.faces), 0)
        return self.moved_by((rows, columns - rows // 2))
