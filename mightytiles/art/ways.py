"""All that crosses one hex: its river, its road and its coast."""

import math
from collections.abc import Collection
from functools import cache
from itertools import count, product, takewhile
from typing import NamedTuple

from mightytiles.art.palette import road_colors, sea_colors, water_colors
from mightytiles.art.water import WIDTH, course_points, curves_of, points_along, water
from mightytiles.drawing.geometry import CORNERS, MIDPOINTS, Curve, smooth
from mightytiles.drawing.shapes import PAPER, Op, Path, Point, Stamp, Symbol, ellipse, line, polygon
from mightytiles.grid.edges import ALL_EDGES, EDGES_IN
from mightytiles.tiles.face import Face

_ROAD_WIDTH, _SHORE = 11, 0.6  # the second is how far out the water begins


class Ways(NamedTuple):
    river: int = 0
    road: int = 0
    coast: int = 0
    pool: bool = False  # the rivers only run in, and spread out in a swamp
    gates: int = 0  # the edges of a town that roads end against

    @classmethod
    def of(cls, face: Face, towns: Collection[str] = ()) -> "Ways":
        """A town's own road runs under its picture."""
        if face.terrain in towns and not face.edges:
            return cls(coast=face.coast, gates=face.road)
        return cls(*face.masks)

    @property
    def is_bridge(self) -> bool:
        return not self.pool and Face("", self.river, self.road).is_bridge


@cache
def busy_points(ways: Ways, for_words: bool = False) -> tuple[Point, ...]:
    """For art and words to keep clear of."""
    sea = [_scaled(point, 0.86) for run in _runs(ways.coast) for point in _rim_of(run)[1:-1]]
    shore = [_scaled(point, 1.08) for run in _runs(ways.coast) for point in _shore_of(run)]
    road = points_along(_road_curves(ways._replace(road=ways.road | ways.gates * for_words)))
    return (*course_points(ways.river, ways.pool), *road, *sea, *shore)


def features(ways: Ways, mono: bool, at: Point, scale: float) -> list[Stamp]:
    symbols = [water(ways.river, mono, ways.pool)] if ways.river else []
    symbols += [_coast(ways.coast, ways.river & ways.coast, mono)] if ways.coast else []
    symbols += [_road(ways._replace(gates=0), mono)] if ways.road else []
    return [Stamp(symbol, *at, scale) for symbol in symbols]


def lanes(gates: int, mono: bool) -> list[Path]:
    """From each gate to the town's middle. They go under its picture."""
    ops = tuple(op for edge in EDGES_IN[gates] for op in line([MIDPOINTS[edge], (0, 8)]))
    return _paved(ops, mono) if gates else []


def _road_curves(ways: Ways) -> list[Curve]:
    ends = [MIDPOINTS[edge] for edge in EDGES_IN[ways.road]]
    is_straight = len(ends) == 2 and math.dist(*ends) > 170
    if len(ends) == 2 and not is_straight:
        return curves_of(ways.road, False)
    hub = (0.0, 0.0)
    if ways.river and ends and not ways.is_bridge:  # it keeps to its own bank
        hub = _scaled((sum(x for x, _ in ends), sum(y for _, y in ends)), 0.55 / len(ends))
    return [(end, _scaled(end, 0.7), hub, hub) for end in ends]


def _paved(ops: tuple[Op, ...], mono: bool) -> list[Path]:
    fill, verge = road_colors(mono)
    return [
        Path(ops, None, verge, _ROAD_WIDTH + 4.5, blunt=True),
        Path(ops, None, fill, _ROAD_WIDTH, blunt=True),
    ]


@cache
def _road(ways: Ways, mono: bool) -> Symbol:
    (fill, verge), curves, ops = road_colors(mono), _road_curves(ways), list[Op]()
    for start, one, two, end in curves:
        ops += [("M", _scaled(start, 1.01)), ("L", start), ("C", (*one, *two, *end))]
        ops += [("L", _scaled(end, 1.01))] * (len(curves) < ways.road.bit_count())
    shapes = _paved(tuple(ops), mono)
    if len(curves) == ways.road.bit_count():
        size = 11 if len(curves) == 1 else _ROAD_WIDTH / 2
        shapes.insert(0, Path(ellipse(*curves[0][3], size + 2.2), verge))
        shapes.append(Path(ellipse(*curves[0][3], size), fill))
    return Symbol((*shapes, *(_bridge(ways, curves, mono) if ways.is_bridge else ())))


def _bridge(ways: Ways, curves: list[Curve], mono: bool) -> list[Path]:
    road, river = points_along(curves, 40), points_along(curves_of(ways.river, False), 40)
    at, _ = min(product(road, river), key=lambda pair: math.dist(*pair))
    onward = min(road, key=lambda point: abs(math.dist(point, at) - 20))
    middle, way = complex(*at), complex(onward[0] - at[0], onward[1] - at[1])

    def laid(points: list[complex]) -> list[Point]:
        return [((p := middle + point * way / abs(way)).real, p.imag) for point in points]

    wall = [-31 + 17j, -23 + 10j, 23 + 10j, 31 + 17j]
    other = [point.conjugate() for point in wall]
    deck = PAPER if mono else "#efe9dc"
    walls = line(laid(wall)) + line(laid(other))
    verge = road_colors(mono)[1]
    return [Path(polygon(laid(wall[1:3] + other[2:0:-1])), deck), Path(walls, None, verge, 4.5)]


@cache
def _coast(coast: int, mouths: int, mono: bool) -> Symbol:
    sea, ripple, beach = sea_colors(mono)
    (river, bank), shapes = water_colors(mono), []
    for run in _runs(coast):
        is_island = coast == ALL_EDGES
        shore, rim = smooth(_shore_of(run), is_island), _rim_of(run)
        sand = smooth(
            [_scaled(p, 1 if max(map(abs, p)) > 80 else 0.86) for p in _shore_of(run)], is_island
        )
        back = tuple(("L", point) for point in reversed(rim))
        shapes += [
            Path(sand + back, beach),
            Path(shore + back, sea),
            Path(line(rim), None, ripple, 1.6),
        ]
        shapes.append(Path(shore, None, bank, 3.4))
        for x, y in (_scaled(MIDPOINTS[edge], 0.83) for edge in run):
            wave = [(x + across, y + 2.4 * (-1) ** n) for n, across in enumerate(range(-8, 9, 4))]
            shapes.append(Path(smooth(wave), None, ripple, 1.8))
    for end in (MIDPOINTS[edge] for edge in EDGES_IN[mouths]):
        gap = line([_scaled(end, 0.42), _scaled(end, _SHORE + 0.08)])
        shapes.append(Path(gap, None, river, WIDTH - 1, blunt=True))
    return Symbol(tuple(shapes))


def _runs(coast: int) -> list[list[int]]:
    """Each unbroken stretch of edges, clockwise."""
    if coast == ALL_EDGES:
        return [list(range(6))]
    firsts = (edge for edge in EDGES_IN[coast] if not coast >> (edge - 1) % 6 & 1)
    twice = coast | coast << 6
    return [
        [edge % 6 for edge in takewhile(lambda edge: twice >> edge & 1, count(first))]
        for first in firsts
    ]


def _rim_of(run: list[int]) -> list[Point]:
    """The corners and the middles of these edges."""
    points = [point for edge in run for point in (CORNERS[edge], MIDPOINTS[edge])]
    return [*points, CORNERS[(run[-1] + 1) % 6]]


def _shore_of(run: list[int]) -> list[Point]:
    """It ends at corners, where the next tile's shore begins."""
    first, *between, last = _rim_of(run)
    if len(run) == 1:  # a round bay, not a spike
        between = [((x + between[0][0]) / 2, (y + between[0][1]) / 2) for x, y in (first, last)]
        return [first, *(_scaled(point, _SHORE + 0.06) for point in between), last]
    inner = [_scaled(p, _SHORE + (0.04 if n % 2 else 0.02)) for n, p in enumerate(between)]
    return [_scaled(first, _SHORE + 0.04), *inner] if len(run) == 6 else [first, *inner, last]


def _scaled(point: Point, share: float) -> Point:
    return point[0] * share, point[1] * share
