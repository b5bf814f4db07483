"""How land and mine sites fall among the capitals."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from mightytiles.grid.board import Board
from mightytiles.grid.cells import distance
from mightytiles.model.layout import Layout
from mightytiles.words import figure

MINE_CLASSES = ("river", "mountain")


@dataclass(frozen=True)
class Start:
    name: str
    capital: str
    land: Fraction
    mine_sites: Fraction
    neighbours: tuple[str, ...]


@dataclass(frozen=True)
class Fairness:
    starts: tuple[Start, ...]
    land_spread: Fraction
    mine_spread: Fraction
    closest: int | None  # steps between the two nearest capitals

    def table(self) -> list[list[str]]:
        return [["Player", "Capital", "Land", "Mine sites", "Neighbours"]] + [
            [
                start.name,
                start.capital,
                figure(float(start.land)),
                figure(float(start.mine_sites)),
                ", ".join(start.neighbours) or "none",
            ]
            for start in self.starts
        ]

    def summary(self) -> str:
        apart = f" Capitals are at least {self.closest} steps apart." if self.closest else ""
        return (
            f"Land spread {figure(float(self.land_spread))}, "
            f"mine-site spread {figure(float(self.mine_spread))}.{apart}"
        )


def bits(cells: Iterable[int]) -> int:
    """A set of cell numbers as one integer."""
    return sum(1 << cell for cell in cells)


class Surveyor:
    """Shares cells out among capitals. Sets of cells are integers, for the search's sake."""

    def __init__(self, board: Board, players: int) -> None:
        self._board = board
        self._rings: dict[int, list[int]] = {}
        self.whole = math.lcm(*range(1, players + 1))  # one cell, in units that any tie divides

    def claims(self, capitals: Sequence[int]) -> list[int]:
        """For each capital, the cells that have none nearer."""
        rings = [self._rings_round(capital) for capital in capitals]
        claims = [0] * len(capitals)
        unclaimed = (1 << len(self._board)) - 1
        steps = 0
        while unclaimed:
            reached = 0
            for player, its_rings in enumerate(rings):
                if steps < len(its_rings):
                    ring = its_rings[steps] & unclaimed
                    claims[player] |= ring
                    reached |= ring
            unclaimed ^= reached
            steps += 1
        return claims

    def shares(self, claims: Sequence[int], *counted: int) -> list[list[int]]:
        """For each set of cells counted, every player's share of it."""
        # at_least[n] holds the cells with more than n claimants.
        at_least = [0]
        for claim in claims:
            carried = claim
            for depth, cells in enumerate(at_least):
                at_least[depth], carried = cells | carried, cells & carried
            if carried:
                at_least.append(carried)
        ties = [
            (self.whole // (depth + 1), cells & ~more)
            for depth, (cells, more) in enumerate(zip(at_least, [*at_least[1:], 0], strict=True))
        ]
        return [
            [
                sum([worth * (claim & tied & cells).bit_count() for worth, tied in ties])
                for claim in claims
            ]
            for cells in counted
        ]

    def _rings_round(self, capital: int) -> list[int]:
        if capital not in self._rings:
            centre = self._board.cells[capital]
            steps = [distance(centre, cell) for cell in self._board.cells]
            rings = self._rings[capital] = [0] * (max(steps) + 1)
            for cell, away in enumerate(steps):
                rings[away] |= 1 << cell
        return self._rings[capital]


def fairness_of(layout: Layout) -> Fairness | None:
    """None when no capital stands on the map, or while it is a sketch."""
    board = layout.board
    seats = {p.name: p.capital for p in layout.players if p.capital and p.capital in board.index_of}
    if not seats or layout.undecided:
        return None
    classes = [layout.inventory.class_of(layout.faces[cell]) for cell in board.cells]
    dry = [cell for cell, kind in enumerate(classes) if kind != "sea"]
    surveyor = Surveyor(board, len(seats))
    claims = surveyor.claims([board.index_of[capital] for capital in seats.values()])
    sites = bits(cell for cell in dry if classes[cell] in MINE_CLASSES)
    land, mines = (
        [Fraction(share, surveyor.whole) for share in shares]
        for shares in surveyor.shares(claims, bits(dry), sites)
    )
    held = [{cell for cell in dry if claim >> cell & 1} for claim in claims]
    reach = [cells.union(*(board.touching[cell] for cell in cells)) for cells in held]
    starts = tuple(
        Start(
            name,
            layout.label(capital),
            land[player],
            mines[player],
            tuple(
                other for n, other in enumerate(seats) if n != player and held[n] & reach[player]
            ),
        )
        for player, (name, capital) in enumerate(seats.items())
    )
    closest = min((distance(*pair) for pair in combinations(seats.values(), 2)), default=None)
    return Fairness(starts, max(land) - min(land), max(mines) - min(mines), closest)
