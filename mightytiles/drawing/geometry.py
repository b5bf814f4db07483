"""The one module that knows where a hex is on the page. Hex art is drawn at a radius of 100."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mightytiles.drawing.shapes import Box, Op, Point, polygon
from mightytiles.grid.cells import Cell

Curve = tuple[Point, Point, Point, Point]
ROOT3 = math.sqrt(3)
HALF_WIDTH = 50 * ROOT3
# Edge n runs from corner n to corner n + 1.
CORNERS: tuple[Point, ...] = (
    (0, -100),
    (HALF_WIDTH, -50),
    (HALF_WIDTH, 50),
    (0, 100),
    (-HALF_WIDTH, 50),
    (-HALF_WIDTH, -50),
)
MIDPOINTS = tuple(
    ((x + CORNERS[(n + 1) % 6][0]) / 2, (y + CORNERS[(n + 1) % 6][1]) / 2)
    for n, (x, y) in enumerate(CORNERS)
)


class Frame(NamedTuple):
    """Where cell (0, 0) is, and how large a hex is from its middle to a corner."""

    x: float
    y: float
    radius: float

    def at(self, cell: Cell, within: Point = (0, 0)) -> Point:
        """A point of a cell's art."""
        r, q = cell
        return (
            self.x + self.radius * (ROOT3 * (q + r / 2) + within[0] / 100),
            self.y + self.radius * (1.5 * r + within[1] / 100),
        )

    def outline(self, cell: Cell, share: float = 1.0) -> tuple[Op, ...]:
        return polygon(self.at(cell, (x * share, y * share)) for x, y in CORNERS)

    def cells_in(self, box: Box) -> Iterator[Cell]:
        """Every place whose whole hex lies in the box."""
        radius, slack = self.radius, 0.01
        top, bottom = box.y + radius - self.y, box.y + box.height - radius - self.y
        left, right = ((x - self.x) / (ROOT3 * radius) for x in (box.x, box.x + box.width))
        rows = math.ceil(top / (1.5 * radius) - slack), math.floor(bottom / (1.5 * radius) + slack)
        for r in range(rows[0], rows[1] + 1):
            first, last = left + 0.5 - r / 2, right - 0.5 - r / 2
            for q in range(math.ceil(first - slack), math.floor(last + slack) + 1):
                yield r, q


def extent(cells: Collection[Cell]) -> Box:
    """The box round these cells, at a radius of 1."""
    across = [2 * q + r for r, q in cells]
    top, bottom = min(cells)[0], max(cells)[0]
    left, width = min(across) - 1, max(across) - min(across) + 2  # in half hexes
    return Box(ROOT3 * left / 2, 1.5 * top - 1, ROOT3 * width / 2, 1.5 * (bottom - top) + 2)


def frame_for(cells: Collection[Cell], box: Box, largest: float = math.inf) -> Frame:
    """The cells in the middle of the box, as large as fits."""
    x, y, width, height = extent(cells)
    radius = min(box.width / width, box.height / height, largest)
    return Frame(
        box.x + box.width / 2 - radius * (x + width / 2),
        box.y + box.height / 2 - radius * (y + height / 2),
        radius,
    )


def inside_hex(x: float, y: float, half_width: float, half_height: float, margin: float) -> bool:
    far_x, far_y = abs(x) + half_width, abs(y) + half_height
    return max(far_x, (far_x + ROOT3 * far_y) / 2) <= HALF_WIDTH - margin


def point_on(curve: Curve, t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    x, y = (sum(w * p[axis] for w, p in zip(weights, curve, strict=True)) for axis in (0, 1))
    return x, y


def smooth(points: Sequence[Point], is_loop: bool = False) -> tuple[Op, ...]:
    """A curve through the points."""
    ends = ([points[-1]], points[:2]) if is_loop else ([points[0]], [points[-1]])
    run = [complex(*point) for point in (*ends[0], *points, *ends[1])]
    ops: list[Op] = [("M", points[0])]
    for before, start, end, after in zip(run, run[1:], run[2:], run[3:], strict=False):
        one, two = start + (end - before) / 6, end - (after - start) / 6
        ops.append(("C", (one.real, one.imag, two.real, two.imag, end.real, end.imag)))
    return tuple(ops)
