"""The world hexes of a globe: three whole weights on the vertices of one of 20 triangles."""

from functools import cache
from typing import NamedTuple

from mightytiles.climate.surface import NOT_POLAR, Surface
from mightytiles.grid.cells import Cell

SMALLEST, LARGEST = 2, 20
MISSING = -2  # a pent's sixth neighbour

Weights = tuple[int, int, int]
Corner = tuple[int, int]  # (latitude level 0 to 3, number round that level)


class Triangle(NamedTuple):
    row: int
    number: int

    def __str__(self) -> str:
        return f"{self.row}-{self.number}"

    @property
    def points_up(self) -> bool:
        return self.row % 2 == 1

    @property
    def corners(self) -> tuple[Corner, ...]:
        """A, B and C: the apex, then clockwise."""
        k, after = self.number - 1, self.number % 5
        return {
            1: ((0, 0), (1, after), (1, k)),
            2: ((2, k), (1, k), (1, after)),
            3: ((1, after), (2, after), (2, k)),
            4: ((3, 0), (2, k), (2, after)),
        }[self.row]


class WorldHex(NamedTuple):
    triangle: Triangle
    weights: Weights

    def __str__(self) -> str:
        return f"{self.triangle}/{'.'.join(map(str, self.weights))}"

    @property
    def is_pent(self) -> bool:
        return self.weights.count(0) == 2

    @property
    def on_net(self) -> Cell:
        """Where it lies on the unfolded map. Its row is its ring of latitude."""
        size, (a, b, c) = sum(self.weights), self.weights
        apex = 2 * self.triangle.number - 1 + (self.triangle.row > 2)  # in half triangles
        ring = sum(
            weight * level
            for weight, (level, _) in zip(self.weights, self.triangle.corners, strict=True)
        )
        across = apex * (a + b + c) + (b - c if self.triangle.points_up else c - b)
        return ring, (across - ring - size) // 2


TRIANGLES = tuple(Triangle(row, number) for row in range(1, 5) for number in range(1, 6))
# How each edge, NE first, changes the weights in a triangle that points up.
_STEPS = ((1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1), (0, -1, 1), (1, -1, 0))
_CORNER_SETS = [frozenset(triangle.corners) for triangle in TRIANGLES]


def _spot(weights: dict[Corner, int]) -> frozenset[tuple[Corner, int]]:
    """What a hex is, whichever triangle it is seen from."""
    return frozenset((corner, weight) for corner, weight in weights.items() if weight)


class Icosahedron:
    def __init__(self, size: int) -> None:
        self.size = size
        self.hexes: list[WorldHex] = []  # each under its canonical address
        self.number: dict[WorldHex, int] = {}  # under every address
        self._by_spot: dict[frozenset[tuple[Corner, int]], int] = {}
        for triangle in TRIANGLES:
            corners = triangle.corners
            for a in range(size, -1, -1):
                for b in range(size - a + 1):
                    seen = WorldHex(triangle, (a, b, size - a - b))
                    spot = _spot(dict(zip(corners, seen.weights, strict=True)))
                    if spot not in self._by_spot:
                        self._by_spot[spot] = len(self.hexes)
                        self.hexes.append(seen)
                    self.number[seen] = self._by_spot[spot]

    def canonical(self, seen: WorldHex) -> WorldHex:
        return self.hexes[self.number[seen]]

    def around(self, seen: WorldHex) -> list[int]:
        """The neighbours across NE, E, SE, SW, W and NW, as the hex lies in that triangle."""
        found: list[int] = []
        sign = 1 if seen.triangle.points_up else -1
        for step in _STEPS:
            moved = (weight + sign * by for weight, by in zip(seen.weights, step, strict=True))
            weights = dict(zip(seen.triangle.corners, moved, strict=True))
            # Past a seam, fold over into the next triangle. Round a pent that can happen twice.
            while min(weights.values()) < 0:
                corners = set(weights)
                del weights[min(weights, key=weights.__getitem__)]
                [ahead] = {c for s in _CORNER_SETS if s > weights.keys() for c in s - corners}
                weights = {corner: weight - 1 for corner, weight in weights.items()} | {ahead: 1}
            number = self._by_spot[_spot(weights)]
            found.append(MISSING if number in found else number)
        return found

    def surface(self) -> Surface:
        last = 3 * self.size
        rings: list[list[int]] = [[] for _ in range(last + 1)]
        for number in sorted(range(len(self.hexes)), key=lambda n: self.hexes[n].on_net):
            rings[self.hexes[number].on_net[0]].append(number)
        from_pole = [max(min(ring, last - ring) - self.size // 4, 0) for ring in range(last + 1)]
        return Surface(
            [self.around(seen) for seen in self.hexes],
            rings,
            [(49 * ring + last // 2) // last for ring in range(last + 1)],
            [min(steps, NOT_POLAR) for steps in from_pole],
        )


icosahedron = cache(Icosahedron)
