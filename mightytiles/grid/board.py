"""An outline with everything worked out once: neighbours, holes, the rim and its sides."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from mightytiles.grid.cells import (
    STEPS,
    Cell,
    Position,
    middle_of,
    neighbours,
    offset_between,
    position,
)

# What a board has in place of a neighbour's index where there is no tile.
OUTSIDE = -1
HOLE = -2
CORNER = 6  # the side of a rim edge that is on none

SIDE_WORDS = {
    4: ("north", "east", "south", "west"),
    6: ("north", "north-east", "south-east", "south", "south-west", "north-west"),
}


T = TypeVar("T", int, Cell)


class Board:
    """Each cell has an index, in reading order. The searches and the checker work on those."""

    def __init__(self, cells: Iterable[Cell], sides: int | None = None) -> None:
        self.cells = sorted(cells)
        self.index_of = {cell: index for index, cell in enumerate(self.cells)}
        self.sides = sides or _count_sides(self.cells)
        self.holes = _find_holes(self.index_of)
        places = self.index_of | {cell: HOLE for hole in self.holes for cell in hole}
        self.around = [
            tuple([places.get((r + dr, q + dq), OUTSIDE) for dr, dq in STEPS])
            for r, q in self.cells
        ]

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def touching(self) -> list[list[int]]:
        """The neighbours of each cell that are on the board."""
        return [[other for other in around if other >= 0] for around in self.around]

    @cached_property
    def middle(self) -> Position:
        return middle_of(self.cells)

    @cached_property
    def inlets(self) -> set[tuple[int, int]]:
        """The rim edges from which a straight line heads within 45° of the middle, and inland."""
        found = set()
        for index, edge in self.rim:
            down, across = offset_between(position(self.cells[index]), self.middle)
            way, onward = position(STEPS[edge - 3]), self.around[index][edge - 3]
            along, aside = down * way[0] + across * way[1], down * way[1] - across * way[0]
            # The margin covers the rounding of positions.
            if 100 * along > 104 * abs(aside) and onward >= 0 and self.depth[onward]:
                found.add((index, edge))
        return found

    @cached_property
    def loose_pieces(self) -> list[list[Cell]]:
        """The cells of every piece but the largest."""
        pieces = sorted(
            _patches(range(len(self)), self.touching.__getitem__), key=len, reverse=True
        )
        return [[self.cells[index] for index in piece] for piece in pieces[1:]]

    @cached_property
    def depth(self) -> list[int]:
        """How many steps each cell is from the rim."""
        on_rim = (index for index, around in enumerate(self.around) if OUTSIDE in around)
        steps = steps_from(on_rim, self.touching.__getitem__)
        return [steps.get(index, len(self)) for index in range(len(self))]

    @cached_property
    def rim(self) -> dict[tuple[int, int], int]:
        """The side of each (index, edge) that faces the outside."""
        # Midpoints are doubled, which makes them whole numbers, so that ties are exact.
        midpoints = {
            (index, edge): (2 * r + STEPS[edge][0], 2 * q + STEPS[edge][1])
            for index, ((r, q), around) in enumerate(zip(self.cells, self.around, strict=True))
            if OUTSIDE in around
            for edge in range(6)
            if around[edge] == OUTSIDE
        }
        if self.sides == 6:
            rows, columns = zip(*midpoints.values(), strict=True)
            slants = [r + q for r, q in midpoints.values()]
            (n, s), (sw, ne), (nw, se) = ((min(v), max(v)) for v in (rows, columns, slants))
            gaps = [
                [r - n, ne - q, se - r - q, s - r, q - sw, r + q - nw]
                for r, q in midpoints.values()
            ]
        else:
            points = [(r, 2 * q + r) for r, q in midpoints.values()]
            rows, across = zip(*points, strict=True)
            top, bottom, left, right = min(rows), max(rows), min(across), max(across)
            # A unit down is √3 times a unit across, so compare squares.
            gaps = [
                [3 * (r - top) ** 2, (right - x) ** 2, 3 * (bottom - r) ** 2, (x - left) ** 2]
                for r, x in points
            ]
        return {
            rim_edge: gap.index(least) if gap.count(least := min(gap)) == 1 else CORNER
            for rim_edge, gap in zip(midpoints, gaps, strict=True)
        }

    @cached_property
    def side_lengths(self) -> Counter[int]:
        """How many tiles lie along each side."""
        return Counter(side for _, side in {(index, side) for (index, _), side in self.rim.items()})


def _count_sides(cells: list[Cell]) -> int:
    in_row = Counter(r for r, _ in cells)
    box = max(in_row.values()) * (cells[-1][0] - cells[0][0] + 1)
    return 4 if 100 * len(cells) >= 85 * box else 6


def _find_holes(cells: dict[Cell, int]) -> list[list[Cell]]:
    """Only a gap within a row can be in a hole, so the outside is never flooded."""
    gaps: set[Cell] = set()
    last_r, last_q = next(iter(cells))
    for r, q in cells:
        if r == last_r and q > last_q + 1:
            gaps.update((r, between) for between in range(last_q + 1, q))
        last_r, last_q = r, q
    patches = _patches(sorted(gaps), lambda cell: gaps.intersection(neighbours(cell)))
    inside = gaps.union(cells)
    return [patch for patch in patches if all(inside.issuperset(neighbours(c)) for c in patch)]


def _patches(places: Iterable[T], beside: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    seen: set[T] = set()
    for start in places:
        if start not in seen:
            seen.update(patch := steps_from([start], beside))
            yield sorted(patch)


def steps_from(starts: Iterable[T], beside: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """How far each place that can be reached is from the starts, nearest first."""
    steps = dict.fromkeys(starts, 0)
    for place in (queue := list(steps)):
        for other in beside(place):
            if other not in steps:
                steps[other] = steps[place] + 1
                queue.append(other)
    return steps


def bits(indexes: Iterable[int]) -> int:
    """A set of cells as a whole number, with a bit for each index."""
    return sum(1 << index for index in indexes)


def indexes_in(cells: int) -> list[int]:
    return [index for index, digit in enumerate(bin(cells)[:1:-1]) if digit == "1"]
