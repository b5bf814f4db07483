"""A map: its ground, rules, tiles, campaign, history and provenance."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from mightytiles.errors import InputError
from mightytiles.grid.board import Board
from mightytiles.grid.cells import (
    Cell,
    Moving,
    cell_to_label,
    column_of,
    label_to_cell,
    moved,
    offset_between,
)
from mightytiles.model.campaign import Campaign, Holding, Player
from mightytiles.model.parts import Brief, Ground, Provenance, Ruling, Supply
from mightytiles.model.season import Season, successors
from mightytiles.tiles.assignment import Assignment, assign
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.words import listed

_PARTS = {
    "ground": Ground,
    "ruling": Ruling,
    "supply": Supply,
    "campaign": Campaign,
    "provenance": Provenance,
    "brief": Brief,
    "season": Season,
}
_PART_WITH = {each.name: name for name, part in _PARTS.items() for each in fields(part)}


@dataclass(frozen=True)
class Layout:
    ground: Ground
    ruling: Ruling = field(default_factory=Ruling)
    supply: Supply = field(default_factory=Supply)
    campaign: Campaign = field(default_factory=Campaign)
    provenance: Provenance = field(default_factory=Provenance)
    brief: Brief = field(default_factory=Brief)
    season: Season = field(default_factory=Season)
    # An assignment, with all that it was worked out from.
    known: tuple[object, Assignment] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, faces: Mapping[Cell, Face], **values: Any) -> "Layout":
        return cls(Ground(faces)).changed(**values)

    def changed(self, **values: Any) -> "Layout":
        """Each value goes to the part that has a field of its name."""
        parts: dict[str, Any] = {}
        for name, value in values.items():
            part = _PART_WITH[name]
            parts[part] = replace(parts.get(part) or getattr(self, part), **{name: value})
        return replace(self, **parts)

    def moved(self, to: Moving) -> "Layout":
        """The one way to move or drop cells: all that belongs to each goes with it."""
        return Layout(*(getattr(self, part).moved(to) for part in _PARTS))

    @property
    def faces(self) -> Mapping[Cell, Face]:
        return self.ground.faces

    @property
    def board(self) -> Board:
        return self.ground.board

    @property
    def inventory(self) -> Inventory:
        return self.supply.inventory

    @property
    def players(self) -> tuple[Player, ...]:
        return self.campaign.players

    @property
    def title(self) -> str:
        return self.campaign.title

    @property
    def rules(self) -> str:
        return self.ruling.rules

    @property
    def grid(self) -> dict[str, str]:
        """Each cell's face by its name, in reading order: `{"A1": "woods", "B1": "river:E-W"}`."""
        return {self.label(cell): str(self.faces[cell]) for cell in sorted(self.faces)}

    @cached_property
    def classes(self) -> list[str]:
        """Each cell's class by its index, or `?`."""
        faces, known = self.faces, self.inventory.classes
        return [
            "river" if faces[cell].edges else known.get(faces[cell].terrain, UNDECIDED.terrain)
            for cell in self.board.cells
        ]

    @cached_property
    def has_seams(self) -> bool:
        return any(face.road or face.coast for face in self.faces.values())

    @cached_property
    def assignment(self) -> Assignment:
        if not self.inventory.stacks:
            return Assignment({}, None)
        if self.known and self.known[0] == (self.faces, self.supply):
            return self.known[1]
        return assign(self.decided, self.inventory, self.supply.picks)

    @property
    def decided(self) -> dict[Cell, Face]:
        return {cell: face for cell, face in self.faces.items() if face != UNDECIDED}

    @property
    def undecided(self) -> list[Cell]:
        return sorted(cell for cell, face in self.faces.items() if face == UNDECIDED)

    @property
    def fingerprint(self) -> str:
        text = ";".join(
            f"{r},{q},{face.terrain},{face.edges | face.seams << 6}"
            for (r, q), face in sorted(self.faces.items())
        )
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def label(self, cell: Cell) -> str:
        return cell_to_label(cell, self.ground.shifted)

    def labels(self, cells: Iterable[Cell], most: int = 12) -> str:
        return listed(map(self.label, cells), most=most)

    def tile_at(self, label: str) -> Cell:
        """The named cell, which must be on the map."""
        cell = label_to_cell(label, self.ground.shifted)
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
            ends = [label_to_cell(end, self.ground.shifted) for end in part.split(":", 1)]
            top, bottom = sorted(r for r, _ in ends)
            left, right = sorted(column_of(end, self.ground.shifted) for end in ends)
            inside = [
                cell
                for cell in sorted(self.faces)
                if top <= cell[0] <= bottom
                and left <= column_of(cell, self.ground.shifted) <= right
            ]
            if not inside:
                raise InputError(f"There are no tiles in {part.strip().upper()}.")
            cells += inside
        return list(dict.fromkeys(cells))

    def with_faces(self, changes: Mapping[Cell, Face]) -> "Layout":
        return self.changed(faces={**self.faces, **changes}, earlier_board=self.board)

    def with_sides_stated(self) -> "Layout":
        """So that a later change to the outline can't move the sides that rivers were laid by."""
        return self.changed(sides=self.board.sides, earlier_board=self.board)

    def with_tiles(self, touched: Collection[Cell] = ()) -> "Layout":
        """The layout as it is saved: a pick and the exact terrain for every cell."""
        if not self.inventory.stacks:
            return self
        found = assign(self.decided, self.inventory, self.supply.picks, touched)
        exact = {
            cell: self.faces[cell].on(written.face.terrain)
            for cell, (_, written) in found.tiles.items()
        }
        picks = {cell: offer.stack for cell, offer in found.tiles.items()}
        settled = self.with_faces(exact).changed(picks=picks)
        return replace(settled, known=((settled.faces, settled.supply), found))

    def with_inventory(self, inventory: Inventory) -> "Layout":
        """The map with other tiles. A pick carries over to the row of the same kind of tile."""
        old, new = self.inventory, inventory
        rows: dict[object, int] = {}
        for number, stack in enumerate(new.stacks):
            if stack.count:
                rows.setdefault(replace(stack, count=0), number)
                rows.setdefault(stack.kind, number)
        same = [rows.get(replace(stack, count=0), rows.get(stack.kind)) for stack in old.stacks]
        picks = {
            cell: row for cell, pick in self.supply.picks.items() if (row := same[pick]) is not None
        }
        own = tuple(terrain for terrain in old.terrains if terrain.name not in new.custom)
        kept = replace(new, terrains=new.terrains + own, dice=new.dice or old.dice)
        return self.changed(inventory=kept, picks=picks)

    def moved_by(self, offset: Cell) -> "Layout":
        """The same ground under other names."""
        return self.moved(lambda cell: moved(cell, offset))

    def aligned_with(self, later: "Layout") -> "Layout":
        """Moved to where its cells are on a map that may since have grown north or west."""
        offset = offset_between(self.ground.origin, later.ground.origin)
        return self.moved_by(offset) if offset != (0, 0) else self

    def as_it_stands(self) -> "Layout":
        """All that a round keeps of it: what shows on the map, and how it scores."""
        shown = {face.terrain for face in self.faces.values()}
        terrains = (each for each in self.inventory.terrains if each.name in shown)
        holdings = {cell: replace(on, note="") for cell, on in self.campaign.holdings.items()}
        return Layout.of(
            self.faces,
            shifted=self.ground.shifted,
            origin=self.ground.origin,
            inventory=Inventory(terrains=tuple(sorted(terrains, key=lambda each: each.name))),
            **{key: getattr(self.campaign, key) for key in ("title", "players", "score")},
            holdings={cell: on for cell, on in holdings.items() if on != Holding()},
        )

    @property
    def is_as_last_recorded(self) -> bool:
        return bool(self.season.rounds) and self.season.rounds[-1].map == self.as_it_stands()

    def with_successors_known(self) -> "Layout":
        """The last round learns of any name that was changed by hand since."""
        if not self.season.rounds:
            return self
        *earlier, last = self.season.rounds
        became = successors(last.map.aligned_with(self).campaign, self.campaign, last.became)
        return self.changed(rounds=(*earlier, replace(last, became=became)))

    @property
    def seated(self) -> list[Player]:
        """The players whose capitals are on the map."""
        return [player for player in self.players if player.capital in self.faces]

    @property
    def is_in_play(self) -> bool:
        """Whether a round is recorded, or anyone holds other land than they started with."""
        start = Campaign(players=self.players).holders | dict(self.season.homes)
        return bool(self.players) and (bool(self.season.rounds) or self.campaign.holders != start)

    def within_names(self) -> "Layout":
        """Moved, if need be, so that no cell is above row 1 or left of column A."""
        rows = max(-min(r for r, _ in self.faces), 0)
        rows += rows % 2  # by whole pairs, so that the same rows stay shifted
        columns = max(-min(column_of(cell, self.ground.shifted) for cell in self.faces), 0)
        return self.moved_by((rows, columns - rows // 2))
