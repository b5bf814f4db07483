"""The tiles that someone owns."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from mightytiles.errors import InputError
from mightytiles.grid.edges import PATTERN, TURNED, edge_names
from mightytiles.limits import MAX_TILES, check_row_count
from mightytiles.tiles.face import Face
from mightytiles.tiles.terrain import BUILT_IN, CLASS_MODIFIER, CustomTerrain, DiceTable

T = TypeVar("T")

# Which way a map's tabs point: 0 as faces are written (W, NE, SE), 1 the other way.
# None leaves tabs out of it.
Tabs = int | None


class WrittenFace(NamedTuple):
    """A face as its owner wrote it. One written by its shape's name turns freely."""

    face: Face
    by_shape: bool = False

    def __str__(self) -> str:
        return self.face.by_shape() if self.by_shape else str(self.face)


@dataclass(frozen=True)
class Stack:
    """Some like tiles: one row of an inventory."""

    count: int
    front: WrittenFace
    back: WrittenFace | None = None
    owner: str = ""
    note: str = ""
    clips: bool = False
    estimate: bool = False

    @property
    def faces(self) -> tuple[WrittenFace, ...]:
        return (self.front, self.back) if self.back else (self.front,)

    @property
    def kind(self) -> tuple[tuple[Face, ...], str]:
        """What tells one tile on the table from another: its faces, its tabs and its owner."""
        faces = (
            min(map(written.face.turned, (0, 2, 4)))
            if self.tabs_matter(written)
            else written.face.unturned()
            for written in self.faces
        )
        return tuple(sorted(faces)), self.owner

    def in_words(self) -> str:
        front, *back = (
            written.face.in_words()
            + f" ({edge_names(written.face.edges)}, tab west)" * self.tabs_matter(written)
            for written in self.faces
        )
        return f"{front} / {back[0]}" if back else f"{front} (one-sided)"

    def has_known_tabs(self, written: WrittenFace) -> bool:
        return self.clips and not written.by_shape

    def tabs_matter(self, written: WrittenFace) -> bool:
        """Whether the tabs rule out some turns of the face. A straight looks the same both ways."""
        turns = TURNED[written.face.edges]
        return self.has_known_tabs(written) and turns[0] not in turns[1::2]


class Offer(NamedTuple):
    """One side of one stack."""

    stack: int
    written: WrittenFace


@dataclass(frozen=True)
class Inventory:
    stacks: tuple[Stack, ...] = ()
    terrains: tuple[CustomTerrain, ...] = ()
    dice: DiceTable | None = None
    name: str = ""

    @cached_property
    def total(self) -> int:
        """How many tiles there are."""
        return sum(self.counts)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(stack.count for stack in self.stacks)

    @cached_property
    def custom(self) -> dict[str, CustomTerrain]:
        return {terrain.name: terrain for terrain in self.terrains}

    @cached_property
    def classes(self) -> dict[str, str]:
        return BUILT_IN | {terrain.name: terrain.like for terrain in self.terrains}

    @cached_property
    def tab_choices(self) -> tuple[Tabs, ...]:
        """The ways round that a map's tabs could be, where that makes any difference."""
        matters = any(
            stack.has_known_tabs(written) and written.face.edges
            for stack in self.stacks
            for written in stack.faces
        )
        return (0, 1) if matters else (None,)

    @cached_property
    def offers(self) -> dict[Face, list[Offer]]:
        """The sides of real tiles, by their unturned face, in the order of the rows."""
        offers: dict[Face, list[Offer]] = {}
        for number, stack in enumerate(self.stacks):
            for written in stack.faces if stack.count else ():
                offers.setdefault(written.face.unturned(), []).append(Offer(number, written))
        return offers

    def class_of(self, face: Face) -> str:
        return "river" if face.edges else self.classes[face.terrain]

    def modifier_of(self, face: Face) -> int:
        """What the face adds to a neighbour's 2D6."""
        custom = self.custom.get(face.terrain)
        if custom and custom.modifier is not None:
            return custom.modifier
        return CLASS_MODIFIER.get(self.class_of(face), 0)

    def answers_to(self, face: Face, name: str) -> bool:
        """Whether the name is the face's terrain or its class."""
        return name in (face.terrain, self.class_of(face))

    def fillers_of(self, cell_face: Face, tabs: Tabs = None, exact: bool = False) -> list[Offer]:
        """The sides that can fill a cell, those of the exact terrain first."""
        wanted = cell_face.unturned()
        found = list(self.offers.get(wanted, ()))
        if not exact:
            for face, offers in self.offers.items():
                alike = face.edges == wanted.edges and face != wanted
                if alike and self.class_of(face) == wanted.terrain:
                    found += offers
        if tabs is None or not wanted.edges:
            return found
        return [
            offer
            for offer in found
            if not self.stacks[offer.stack].has_known_tabs(offer.written)
            or cell_face.edges in TURNED[offer.written.face.edges][tabs::2]
        ]

    def is_named(self, face: Face, name: Face) -> bool:
        """A name is a terrain or class, in any pattern unless the name has one."""
        return self.answers_to(face, name.terrain) and (
            not name.edges or PATTERN[name.edges] == PATTERN[face.edges]
        )

    def faces_named(self, name: Face) -> list[Face]:
        return [face for face in self.offers if self.is_named(face, name)]

    def tiles_with(self, faces: Iterable[Face]) -> int:
        """How many tiles have any of these unturned faces."""
        return sum(self.counts[stack] for stack in self.stacks_with(faces))

    def stacks_with(self, faces: Iterable[Face]) -> tuple[int, ...]:
        return stacks_in(offer for face in faces for offer in self.offers.get(face, ()))

    def without(self, names: Collection[Face]) -> "Inventory":
        """As if the named faces were blank. Rows keep their numbers."""
        if not names:
            return self
        faces = {face for name in names for face in self.faces_named(name)}
        stacks = []
        for stack in self.stacks:
            kept = [written for written in stack.faces if written.face.unturned() not in faces]
            if not kept:
                stack = replace(stack, count=0)
            elif len(kept) < len(stack.faces):
                stack = replace(stack, front=kept[0], back=None)
            stacks.append(stack)
        return replace(self, stacks=tuple(stacks))

    def times(self, copies: int) -> "Inventory":
        stacks = tuple(replace(stack, count=stack.count * copies) for stack in self.stacks)
        name = f"{copies} × {self.name}" if copies != 1 and self.name else self.name
        return replace(self, stacks=stacks, name=name)

    def check_limits(self, what: str) -> None:
        check_row_count(len(self.stacks), what)
        if self.total > MAX_TILES:
            raise InputError(f"{what} is over the limit of {MAX_TILES:,} tiles in an inventory.")


def stacks_in(offers: Iterable[Offer]) -> tuple[int, ...]:
    return tuple(sorted({offer.stack for offer in offers}))


def owner_key(owner: str) -> str:
    """An owner is one owner in any case and spacing."""
    return " ".join(owner.casefold().split())


def merged(stacks: Iterable[Stack]) -> tuple[Stack, ...]:
    """Rows that differ only in their count, added up. An owner's first spelling stands for all."""
    counts: dict[Stack, int] = {}
    owners: dict[str, str] = {}
    for stack in stacks:
        owner = owners.setdefault(owner_key(stack.owner), stack.owner)
        kind = replace(stack, count=0, owner=owner)
        counts[kind] = counts.get(kind, 0) + stack.count
    return tuple(replace(kind, count=count) for kind, count in counts.items())


def pool(parts: Sequence[tuple[str, Inventory]]) -> Inventory:
    """Several inventories as one. Each comes with the name that messages know it by."""
    terrains: dict[str, CustomTerrain] = {}
    for name in dict.fromkeys(terrain.name for _, part in parts for terrain in part.terrains):
        own = [(source, part.custom[name]) for source, part in parts if name in part.custom]
        what = f"the terrain {name}"
        terrains[name] = CustomTerrain(
            name,
            _agreed(((source, t.like) for source, t in own), f"the class of {what}") or "",
            _agreed(((source, t.color) for source, t in own), f"the color of {what}"),
            _agreed(((source, t.modifier) for source, t in own), f"the modifier of {what}"),
        )
    names = [part.name for _, part in parts if part.name]
    unnamed = any(part.stacks and not part.name for _, part in parts)
    pooled = Inventory(
        merged(stack for _, part in parts for stack in part.stacks),
        tuple(terrains.values()),
        _agreed(((source, part.dice) for source, part in parts), "the [dice] table"),
        " + ".join(names + ["other tiles"] * bool(names and unnamed)),
    )
    pooled.check_limits(" + ".join(source for source, _ in parts))
    return pooled


def _agreed(claims: Iterator[tuple[str, T | None]], what: str) -> T | None:
    given = [(source, value) for source, value in claims if value is not None]
    for source, value in given:
        first_source, first = given[0]
        if value != first:
            values = "" if isinstance(value, tuple) else f" ({first} against {value})"
            raise InputError(
                f"{first_source} and {source} define {what} differently{values}. "
                "Make the two agree, or use only one of them."
            )
    return given[0][1] if given else None
