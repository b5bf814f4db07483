"""An outline shaped to the players. A hexagon has six corners, so it suits few other numbers."""

import math
from collections.abc import Collection
from typing import NamedTuple

from mightytiles.chance import Dice
from mightytiles.grid.board import Board, bits
from mightytiles.grid.cells import HEX, Cell, Position, bearing, middle_of, squared_gap
from mightytiles.grid.edges import stretches
from mightytiles.rules.fairness import Unfairness, unfairness_of
from mightytiles.rules.survey import Survey, shares
from mightytiles.search.budget import Budget
from mightytiles.seating.capitals import variance

_ROUND, _SMOOTHING = 250, 150  # moves for each player: before starting afresh, and at the end
_ROUNDS, _MOST_ON_A_RING = 12, 10  # more players than that seldom fit round the rim, 3 steps apart
_HEAT = 3.0  # how much worse a move may be, in cells squared, and still be kept
# The strain of a tile's distance from the middle, and of an open edge, keep the outline round.
_BULGE, _RAGGED = 0.15, 0.6


class _Shape(NamedTuple):
    unfairness: Unfairness
    strain: float
    ragged: float  # the part of the strain that comes of its open edges
    land: int  # a bit for each place
    capitals: list[int]


def shaped(
    size: int, players: int, dice: Dice, budget: Budget, within: Collection[Cell] = ()
) -> tuple[list[Cell], list[Cell]]:
    """The cells, and the capitals: a ring of them on a disc, with tiles moved along its rim.

    It lies round (0, 0), and keeps `within` any cells that are given.
    """
    shaper = _Shaper(size, players, dice, within)
    best = shaper.walk(budget)
    for _ in range(_ROUNDS if players <= _MOST_ON_A_RING else 1):
        if budget.left and any(best.unfairness):
            best = min(best, shaper.walk(budget))
    best = shaper.smoothed(best, budget)
    return shaper.cells_of(best), [shaper.field.board.cells[index] for index in best.capitals]


class _Shaper:
    """It works on a field so wide that a shift of the bits is a step to a neighbour."""

    def __init__(self, size: int, players: int, dice: Dice, within: Collection[Cell]) -> None:
        self.size, self.players, self.dice = size, players, dice
        self.width = width = 2 * math.isqrt(size // 2) + 7
        span = range(-(width // 2), width // 2 + 1)
        board = Board((r, q) for r in span for q in span)
        self.places = [n for n, cell in enumerate(board.cells) if not within or cell in within]
        self.field = Survey(board, [True] * len(board))
        self.steps = 1 - width, 1, width, width - 1, -1, -width  # in the order of the edges
        self.ring = 4 * math.isqrt(size)  # about as many tiles as the rim has
        self.bulges, self.near = list[float](), list[int]()

    def walk(self, budget: Budget) -> _Shape:
        dice, places = self.dice, self.field.board.cells
        middle = dice.below(HEX) - HEX // 2, dice.below(HEX) - HEX // 2
        self._centre_on(middle)
        seats = self.near[max(self.size - self.ring, 0) : self.size - dice.below(self.ring // 2)]
        seats.sort(key=lambda index: bearing(places[index], middle))
        turn = dice.below(len(seats))
        capitals = [seats[turn - len(seats) * n // self.players] for n in range(self.players)]
        best = now = self._rated(bits(self.near[: self.size]), capitals)
        moves = _ROUND * self.players
        for move in range(moves):
            if not (budget.left and any(best.unfairness)):
                break
            trial, bulge = self._nudged(now, move % 2 == 0, budget)
            leeway = _HEAT * dice.fraction() * dice.fraction() * (1.2 - move / moves)
            if trial.strain + bulge <= now.strain + leeway:
                now, best = trial, min(best, trial)
        return best

    def smoothed(self, shape: _Shape, budget: Budget) -> _Shape:
        """With its bays filled and its headlands cut, as far as that leaves it as fair."""
        self._centre_on(middle_of(self.cells_of(shape)))
        for move in range(_SMOOTHING * self.players):
            if not budget.left:
                break
            trial, bulge = self._nudged(shape, move % 4 > 0, budget)
            if (
                trial.unfairness <= shape.unfairness
                and trial.ragged + bulge <= shape.ragged + _RAGGED / 3
            ):
                shape = trial
        return shape

    def cells_of(self, shape: _Shape) -> list[Cell]:
        return [cell for n, cell in enumerate(self.field.board.cells) if shape.land >> n & 1]

    def _centre_on(self, middle: Position) -> None:
        """Work out each place's strain, and the places that may be land, nearest first."""
        self.bulges = [_BULGE * squared_gap(c, middle) / HEX**2 for c in self.field.board.cells]
        outward = sorted(self.places, key=self.bulges.__getitem__)
        self.near = outward[: self.size + self.ring]

    def _nudged(self, shape: _Shape, moves_a_tile: bool, budget: Budget) -> tuple[_Shape, float]:
        """With a rim tile or a capital moved, if the dice allow, and how much more it bulges."""
        budget.spend(2)
        dice, land, capitals, bulge = self.dice, shape.land, list(shape.capitals), 0.0
        if moves_a_tile:
            fringe, rim = self.near[-2 * self.ring :], land & ~self._inland(land)
            lost = dice.choice([index for index in fringe if rim >> index & 1])
            land ^= 1 << lost
            shore = ~land & ~self._inland(~land)
            gained = dice.choice([index for index in fringe if shore >> index & 1])
            if not self._may_move(land, lost, gained):
                return shape, 0
            land, bulge = land | 1 << gained, self.bulges[gained] - self.bulges[lost]
        else:
            capitals[dice.below(self.players)] += dice.choice(self.steps)
        if (bits(set(capitals)) & land).bit_count() < self.players:
            return shape, 0
        budget.spend(self.players)
        return self._rated(land, capitals), bulge

    def _rated(self, land: int, capitals: list[int]) -> _Shape:
        depths, inland = [1] * self.players, land
        while inland := self._inland(inland):
            depths = [depth + (inland >> c & 1) for depth, c in zip(depths, capitals, strict=True)]
        figures = shares(self._claims(land, capitals))
        flaws = unfairness_of(self.field.gaps(capitals), depths, 0, figures)
        strain = variance(figures) + 60 * flaws.touching + 20 * flaws.depth + 4 * flaws.crowded
        ragged = _RAGGED * sum((land & ~(land << step)).bit_count() for step in self.steps[1:4])
        return _Shape(flaws, strain + ragged, ragged, land, capitals)

    def _claims(self, land: int, capitals: list[int]) -> list[int]:
        """As `Survey.claims`, which would have to be made anew for each outline."""
        claims, width, unclaimed = [1 << c for c in capitals], self.width, land ^ bits(capitals)
        for _ in range(width):
            reached = 0
            for player, claim in enumerate(claims):
                east, west = claim | claim << 1, claim | claim >> 1
                claims[player] |= (east | west | east >> width | west << width) & unclaimed
                reached |= claims[player]
            if not (unclaimed := unclaimed & ~reached):
                break
        return claims

    def _inland(self, land: int) -> int:
        inland = land
        for step in (1, self.width - 1, self.width):
            inland &= land << step & land >> step
        return inland

    def _may_move(self, rest: int, lost: int, gained: int) -> bool:
        """The land stays whole, with no hole, and no tile held by a single edge."""
        land = rest | 1 << gained
        near = [gained, *(lost + step for step in self.steps)]
        return all(stretches(self._contacts(rest, each)) == 1 for each in (lost, gained)) and all(
            sum(self._contacts(land, index)) > 1 for index in near if land >> index & 1
        )

    def _contacts(self, land: int, index: int) -> list[int]:
        return [land >> index + step & 1 for step in self.steps]
