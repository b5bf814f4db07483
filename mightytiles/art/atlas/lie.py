"""The lie of the land: where things are, outlines, and chance that depends only on the place.

That is what keeps a change to one cell from changing the picture anywhere else.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from mightytiles.drawing import geometry
from mightytiles.drawing.shapes import Op
from mightytiles.grid.cells import STEPS, Cell, moved

CORNERS = [complex(*corner) for corner in geometry.CORNERS]
MIDDLES = [complex(*middle) for middle in geometry.MIDPOINTS]
Edge = tuple[Cell, int]


def centre(cell: Cell) -> complex:
    return complex(geometry.HALF_WIDTH * (2 * cell[1] + cell[0]), 150 * cell[0])


def across(cell: Cell, edge: int) -> Cell:
    return moved(cell, STEPS[edge % 6])


def seed_at(point: complex, salt: int = 0) -> int:
    """Corners, edges' middles and centres all lie on the grid that this rounds to."""
    x, y = round(point.real * 2 / geometry.HALF_WIDTH), round(point.imag / 25)
    mixed = (x * 374761393 + y * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return mixed ^ mixed >> 16


def sway(point: complex, salt: int = 0) -> complex:
    """From -1 to 1 each way."""
    seed = seed_at(point, salt)
    return complex((seed & 0xFFFF) / 32768 - 1, (seed >> 16) / 32768 - 1)


def loops_of(
    cells: Collection[Cell], is_cut: Callable[[Cell, int], bool] | None = None
) -> Iterator[list[Edge]]:
    """The edges round each piece, clockwise, and round each hole the other way."""
    edges = {
        (cell, edge): None
        for cell in sorted(cells)
        for edge in range(6)
        if across(cell, edge) not in cells or (is_cut and is_cut(cell, edge))
    }
    seen = set[Edge]()
    for cell, edge in edges:
        loop = []
        while (cell, edge) not in seen:
            seen.add((cell, edge))
            loop.append((cell, edge))
            if (cell, (edge + 1) % 6) in edges:
                edge = (edge + 1) % 6
            else:
                cell, edge = across(cell, edge + 1), (edge - 1) % 6
        if loop:
            yield loop


def corners_of(loop: Sequence[Edge]) -> list[complex]:
    return [centre(cell) + CORNERS[edge] for cell, edge in loop]


def inset(points: Sequence[complex], by: float) -> list[complex]:
    """A loop of corners, moved toward its inside."""
    ways = [after - before for before, after in zip(points[-1:], points[1:2], strict=False)]
    ways += [points[(n + 1) % len(points)] - points[n - 1] for n in range(1, len(points))]
    return [point + 1.155j * by * way / abs(way) for point, way in zip(points, ways, strict=True)]


def through(points: Sequence[complex], is_loop: bool = False) -> tuple[Op, ...]:
    """In straight lines."""
    ops: list[Op] = [
        ("L" if n else "M", (point.real, point.imag)) for n, point in enumerate(points)
    ]
    return (*ops, ("Z", ())) if is_loop else tuple(ops)


def rounded(points: Sequence[complex], share: float = 0.5) -> tuple[Op, ...]:
    """A loop with its corners cut, from so far along each side."""
    ops: list[Op] = []
    for n, corner in enumerate(points):
        start = corner + (points[n - 1] - corner) * share
        end = corner + (points[(n + 1) % len(points)] - corner) * share
        one, two = start + (corner - start) * 2 / 3, end + (corner - end) * 2 / 3
        if not n or share < 0.5:
            ops.append(("L" if n else "M", (start.real, start.imag)))
        ops.append(("C", (one.real, one.imag, two.real, two.imag, end.real, end.imag)))
    return (*ops, ("Z", ()))


def curve(start: complex, one: complex, two: complex, end: complex, steps: int) -> list[complex]:
    times = [step / steps for step in range(steps + 1)]
    return [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * one + t * two) + t**3 * end
        for t in times
    ]


def along(point: complex, way: complex) -> float:
    """How far the point is in that direction."""
    return (point * way.conjugate()).real / abs(way)
