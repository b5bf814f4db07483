"""An outline with everything worked out once: neighbours, holes, the rim and its sides."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from mightytiles.grid.cells import STEPS, Cell, neighbours

# What a board has in place of a neighbour's index where there is no tile.
OUTSIDE = -1
HOLE = -2
CORNER = 6  # the side of a rim edge that is on none

SIDE_WORDS = {
    4: ("north", "east", "south", "west"),
    6: ("north", "north-east", "south-east", "south", "south-west", "north-west"),
}


class Board:
    """Each cell has an index, in reading order. The searches and the checker work on those."""

    def __init__(self, cells: Iterable[Cell], sides: int | None = None) -> None:
        self.cells = sorted(cells)
        self.index_of = {cell: index for index, cell in enumerate(self.cells)}
        self.sides = sides or _count_sides(self.cells)
        self.holes = _find_holes(self.index_of)
        places = self.index_of | {cell: HOLE for hole in self.holes for cell in hole}
        at = places.get
        self.around: list[tuple[int, ...]] = [
            (
                at((r - 1, q + 1), OUTSIDE),
                at((r, q + 1), OUTSIDE),
                at((r + 1, q), OUTSIDE),
                at((r + 1, q - 1), OUTSIDE),
                at((r, q - 1), OUTSIDE),
                at((r - 1, q), OUTSIDE),
            )
            for r, q in self.cells
        ]

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def touching(self) -> list[list[int]]:
        """The neighbours of each cell that are on the board."""
        return [[other for other in around if other >= 0] for around in self.around]

    @cached_property
    def loose_pieces(self) -> list[list[Cell]]:
        """The cells of every piece but the largest."""
        unseen, pieces = set(range(len(self))), []
        for start in range(len(self)):
            if start in unseen:
                unseen.remove(start)
                pieces.append(piece := [start])
                for cell in piece:
                    for other in self.around[cell]:
                        if other in unseen:
                            unseen.remove(other)
                            piece.append(other)
        pieces.sort(key=len, reverse=True)
        return [[self.cells[index] for index in sorted(piece)] for piece in pieces[1:]]

    @cached_property
    def depth(self) -> list[int]:
        """How many steps each cell is from the rim."""
        depth = [0 if OUTSIDE in around else len(self) for around in self.around]
        queue = [cell for cell, steps in enumerate(depth) if not steps]
        for cell in queue:
            for other in self.touching[cell]:
                if depth[other] == len(self):
                    depth[other] = depth[cell] + 1
                    queue.append(other)
        return depth

    @cached_property
    def rim(self) -> dict[tuple[int, int], int]:
        """The side of each (cell, edge) that faces the outside."""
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
        return Counter(side for _, side in {(cell, side) for (cell, _), side in self.rim.items()})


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
    holes = []
    seen: set[Cell] = set()
    for start in sorted(gaps):
        if start in seen:
            continue
        seen.add(start)
        patch, enclosed = [start], True
        for cell in patch:
            for other in neighbours(cell):
                if other not in gaps:
                    enclosed = enclosed and other in cells
                elif other not in seen:
                    seen.add(other)
                    patch.append(other)
        if enclosed:
            holes.append(sorted(patch))
    return holes
