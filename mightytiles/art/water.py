"""Rivers within one hex. Each crosses its edge square on, at the middle, so neighbours meet."""

from collections.abc import Sequence
from functools import cache

from mightytiles.art.palette import water_colors
from mightytiles.drawing.geometry import MIDPOINTS, Curve, point_on
from mightytiles.drawing.shapes import Op, Path, Point, Symbol, ellipse, ops_of
from mightytiles.grid.edges import EDGES_IN

WIDTH = 22
_SPRING, _POOL = 19, 34
_REEDS = "M-14 6 L-17 -8 M-10 6 L-10 -12 M-6 6 L-3 -7 M9 11 L7 0 M13 11 L14 -3 M17 11 L21 2"


def curves_of(edges: int, pool: bool) -> list[Curve]:
    ends = [MIDPOINTS[edge] for edge in EDGES_IN[edges]]

    def inward(end: Point, share: float, aside: float = 0) -> Point:
        return end[0] * share - end[1] * aside, end[1] * share + end[0] * aside

    if len(ends) != 2 or pool:
        return [(end, inward(end, 0.6), inward(end, 0.35, 0.12), (0, 0)) for end in ends]
    first, second = EDGES_IN[edges]
    if second - first == 3:  # a straight meanders a little
        return [(end, inward(end, 0.55), inward(end, 0.4, 0.2), (0, 0)) for end in ends]
    share = 0.55 if second - first in (1, 5) else 0.3
    return [(ends[0], inward(ends[0], share), inward(ends[1], share), ends[1])]


def points_along(curves: Sequence[Curve], steps: int = 12) -> list[Point]:
    steps = steps if len(curves) == 1 else steps // 2
    return [point_on(curve, step / steps) for curve in curves for step in range(steps + 1)]


@cache
def course_points(edges: int, pool: bool = False) -> tuple[Point, ...]:
    """Points along the middle of the water, for art and words to keep clear of."""
    points = points_along(curves_of(edges, pool))
    if pool or edges.bit_count() == 1:
        reach = ((_POOL if pool else _SPRING) - WIDTH / 2) / 86
        points += [(x * reach, y * reach * 0.7) for x, y in MIDPOINTS]
    return tuple(points)


@cache
def water(edges: int, mono: bool, pool: bool = False) -> Symbol:
    """`pool` is for a swamp, where the rivers from these edges spread out."""
    fill, bank = water_colors(mono)

    def band(overhang: float) -> tuple[Op, ...]:
        # The water reaches a little past the edge, which hides the seam between two hexes.
        ops: list[Op] = []
        for start, one, two, end in curves_of(edges, pool):
            ops += [("M", (start[0] * overhang, start[1] * overhang)), ("L", start)]
            ops += [("C", (*one, *two, *end)), ("L", (end[0] * overhang, end[1] * overhang))]
        return tuple(ops)

    size = _POOL if pool else _SPRING if edges.bit_count() == 1 else WIDTH / 2
    hub = len(curves_of(edges, pool)) > 1 or size > WIDTH / 2
    across, down = size, size * (0.72 if pool else 1)
    shapes = [Path(band(1.0), None, bank, WIDTH + 6, blunt=True)]
    shapes += [Path(ellipse(0, 0, across + 3, down + 3), bank)] * hub
    shapes += [Path(band(1.02), None, fill, WIDTH, blunt=True)]
    shapes += [Path(ellipse(0, 0, across, down), fill)] * hub
    shapes += [Path(ops_of(_REEDS), None, bank, 2.4)] * pool
    return Symbol(tuple(shapes))
