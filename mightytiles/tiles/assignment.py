"""Which physical tile goes on which cell."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from mightytiles.grid.cells import Cell
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory, Offer, Tabs, stacks_in
from mightytiles.tiles.stock import Demand, Stock
from mightytiles.tiles.transport import Want, cheapest

# Every group of owners is tried up to here. Past it, owners are dropped one at a time.
_MOST_OWNERS_TO_ENUMERATE = 10


@dataclass(frozen=True)
class Assignment:
    tiles: Mapping[Cell, Offer]  # without the cells that the stock can't cover
    tabs: Tabs
    cost: int = 0

    def tabs_checked(self, inventory: Inventory) -> bool:
        return bool(self.tiles) and all(
            inventory.stacks[stack].has_known_tabs(side) for stack, side in self.tiles.values()
        )


class Shortage(NamedTuple):
    """Faces that compete for too few tiles."""

    needs: dict[Face, int]
    tiles: int

    @property
    def missing(self) -> int:
        return sum(self.needs.values()) - self.tiles


def assign(
    faces: Mapping[Cell, Face],
    inventory: Inventory,
    picks: Mapping[Cell, int],
    touched: Collection[Cell] = (),
) -> Assignment:
    """Prefers the picks (those of `touched` cells last), the exact terrain, then fewer owners."""
    best = min(
        (_assign_with(tabs, faces, inventory, picks, touched) for tabs in inventory.tab_choices),
        key=lambda found: (-len(found.tiles), found.cost),
    )
    if len(best.tiles) < len(faces) and best.tabs is not None:
        return _assign_with(None, faces, inventory, picks, touched)
    return best


def shortages(demands: Mapping[Face, Demand], needs: Counter[Face], stock: Stock) -> list[Shortage]:
    """Take the needs from the stock, and return each group of faces that falls short."""
    short = [face for face, number in needs.items() if stock.take(demands[face], number) < number]
    groups: list[tuple[set[Face], set[int]]] = []
    for face in short:
        rivals, stacks = stock.rivals_of(demands[face])
        faces = {other for other in needs if demands[other] in rivals} if stacks else {face}
        for group in [group for group in groups if group[1] & stacks]:
            groups.remove(group)
            faces, stacks = faces | group[0], stacks | group[1]
        groups.append((faces, stacks))
    return [
        Shortage(
            {face: number for face, number in needs.items() if face in faces},
            sum(len(stock.held_by(demand)) for demand in {demands[face] for face in faces}),
        )
        for faces, _ in groups
    ]


def shortages_of(needs: Counter[Face], inventory: Inventory, tabs: Tabs = None) -> list[Shortage]:
    demands = {face: stacks_in(inventory.fillers_of(face, tabs)) for face in needs}
    return shortages(demands, needs, Stock(inventory.counts))


def _assign_with(
    tabs: Tabs,
    faces: Mapping[Cell, Face],
    inventory: Inventory,
    picks: Mapping[Cell, int],
    touched: Collection[Cell],
) -> Assignment:
    # Each preference outweighs all those below it, summed over the whole map.
    scale = len(faces) + 1
    custom_stand_in, touched_pick, kept_pick = scale, scale**2, scale**3
    offers: dict[Face, dict[int, Offer]] = {}
    plain_wants: dict[Face, Want] = {}
    for face in dict.fromkeys(faces.values()):
        by_stack = offers[face] = {}
        prices = []
        for offer in inventory.fillers_of(face, tabs):
            terrain = offer.side.face.terrain
            if by_stack.setdefault(offer.stack, offer) is offer:
                inexact = custom_stand_in if terrain in inventory.custom else 1
                prices.append((offer.stack, 0 if terrain == face.terrain else inexact))
        plain_wants[face] = Want(tuple(prices))
    cells = sorted(faces)
    wants = [plain_wants[faces[cell]] for cell in cells]
    for number, cell in enumerate(cells if picks else ()):
        if cell in picks:
            loyalty = touched_pick if cell in touched else kept_pick
            wants[number] = Want(wants[number].prices, picks[cell], loyalty)
    stacks, cost = _from_fewest_owners(wants, inventory)
    tiles = {
        cell: offers[faces[cell]][stack]
        for cell, stack in zip(cells, stacks, strict=True)
        if stack is not None
    }
    return Assignment(tiles, tabs, cost)


def _from_fewest_owners(wants: list[Want], inventory: Inventory) -> tuple[list[int | None], int]:
    best, cost = cheapest(wants, inventory.counts)
    owners = list(dict.fromkeys(stack.owner for stack in inventory.stacks if stack.count))
    if len(owners) < 2 or None in best:
        return best, cost
    needs = Counter(tuple(stack for stack, _ in want.prices) for want in wants)

    def using_only(group: Collection[str]) -> list[int | None] | None:
        counts = [stack.count if stack.owner in group else 0 for stack in inventory.stacks]
        stock = Stock(counts)
        if any(stock.take(demand, number) < number for demand, number in needs.items()):
            return None
        stacks, its_cost = cheapest(wants, counts)
        return stacks if its_cost == cost else None

    if len(owners) <= _MOST_OWNERS_TO_ENUMERATE:
        return next(filter(None, map(using_only, _smaller_groups(owners))), best), cost
    used = Counter(inventory.stacks[stack].owner for stack in best if stack is not None)
    kept = set(used)
    for owner in sorted(used, key=used.__getitem__):
        if stacks := using_only(kept - {owner}):
            best, kept = stacks, kept - {owner}
    return best, cost


def _smaller_groups(owners: list[str]) -> Iterator[tuple[str, ...]]:
    for size in range(1, len(owners)):
        yield from combinations(owners, size)
