"""The lines that rivers and roads take across the landscape."""

import cmath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from mightytiles.art.atlas.inks import BANK, RIVER, SEPIA, SHALLOW, Inks
from mightytiles.art.atlas.lie import MIDDLES, across, along, centre, curve, sway, through
from mightytiles.art.ways import Ways
from mightytiles.drawing.shapes import Op, Path, ellipse
from mightytiles.grid.board import steps_from
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import EDGES_IN, OPPOSITE

_STEPS = 10
_NARROWEST, _WIDEST, _TAPER = 5.0, 15.0, 0.8  # half widths, and what is left of the rest a cell up


class Reach(NamedTuple):
    points: list[complex]
    widths: list[float]  # from the middle to the bank


class Courses:
    def __init__(self, ways: Mapping[Cell, Ways], classes: Mapping[Cell, str]) -> None:
        self.ways, self.classes = ways, classes
        self.upstream = self._steps_from_the_mouths()
        self.rivers = {cell: list(self._river(cell)) for cell, on in ways.items() if on.river}
        self.roads = {
            cell: list(self._road(cell)) for cell, on in ways.items() if on.road | on.gates
        }
        # What scenery must keep clear of, by the cell that it is in or runs into.
        self.busy: dict[Cell, list[tuple[complex, float]]] = defaultdict(list)
        for cell, reaches in self.rivers.items():
            self.busy[cell] += [
                pair for r in reaches for pair in zip(r.points, r.widths, strict=True)
            ]
            self.busy[cell] += [(centre(cell), 28)] * ways[cell].pool
        for cell, lanes in self.roads.items():
            self.busy[cell] += [(point, 6) for lane in lanes for point in lane]

    def banks(self, inks: Inks) -> list[Path]:
        return [
            Path(self._water, None, inks("#b5cc85"), 20, opacity=0.7),
            Path(self._water, None, inks(BANK), 5),
        ]

    def water(self, inks: Inks) -> list[Path]:
        color = "#b0b0b0" if inks.mono else RIVER
        glints = tuple(
            op
            for reaches in self.rivers.values()
            for reach in reaches
            if min(reach.widths) > 6.5
            for op in through(reach.points[3:7])
        )
        return [Path(self._water, color, color, 0.8), Path(glints, None, inks(SHALLOW), 2.2)]

    def highways(self, inks: Inks) -> list[Path]:
        ops = tuple(op for lanes in self.roads.values() for lane in lanes for op in through(lane))
        shapes = [
            Path(ops, None, inks("#f7eed2"), 13, opacity=0.9),
            Path(ops, None, inks("#7a4526"), 4.4, (11.0, 8.0), blunt=True),
        ]
        return shapes + [
            path
            for cell in self.roads
            if self.ways[cell].is_bridge
            for path in self._bridge(cell, inks)
        ]

    @cached_property
    def _water(self) -> tuple[Op, ...]:
        ops: list[Op] = []
        for cell, reaches in self.rivers.items():
            for points, widths in reaches:
                last = len(points) - 1
                ways = [points[min(n + 1, last)] - points[max(n - 1, 0)] for n in range(last + 1)]
                asides = [
                    1j * width * way / abs(way) for way, width in zip(ways, widths, strict=True)
                ]
                left = [point - aside for point, aside in zip(points, asides, strict=True)]
                right = [point + aside for point, aside in zip(points, asides, strict=True)]
                ops += through(left + right[::-1], True)
            if len(reaches) > 1 or self.ways[cell].pool:
                hub, size = reaches[0].points[-1], reaches[0].widths[-1]
                ops += ellipse(
                    hub.real, hub.imag, *((30, 19) if self.ways[cell].pool else (size, size))
                )
        return tuple(ops)

    def _links(self, cell: Cell) -> Iterator[Cell]:
        for edge in EDGES_IN[self.ways[cell].river & ~self.ways[cell].coast]:
            if self.ways.get(other := across(cell, edge), Ways()).river >> OPPOSITE[edge] & 1:
                yield other

    def _steps_from_the_mouths(self) -> dict[Cell, int]:
        """The rules give water no direction. It runs to the sea, or else southward."""
        steps: dict[Cell, int] = {}

        def fall(cell: Cell) -> int:
            on = self.ways[cell]
            ends = {self.classes.get(across(cell, edge)) for edge in EDGES_IN[on.river]}
            return 3 if on.river & on.coast or "sea" in ends else 2 if None in ends else on.pool

        for cell in sorted(
            (c for c in self.ways if self.ways[c].river), key=lambda c: (fall(c), c), reverse=True
        ):
            if cell not in steps:
                system = steps_from([cell], self._links)
                steps |= steps_from([cell, *(c for c in system if fall(c) == 3)], self._links)
        return steps

    def _width(self, steps: float) -> float:
        return float(_NARROWEST + (_WIDEST - _NARROWEST) * _TAPER**steps)

    def _river(self, cell: Cell) -> Iterator[Reach]:
        on, here, links = self.ways[cell], self.upstream[cell], set(self._links(cell))
        edges = EDGES_IN[on.river]
        widths = {
            edge: self._width((here + self.upstream[other]) / 2 if other in links else here)
            for edge in edges
            for other in [across(cell, edge)]
        }
        for (first, last), points in _lanes(cell, edges, 20, on.pool):
            ends = widths[first], widths.get(last, self._width(here) if edges[1:] or on.pool else 1)
            reach = Reach(
                points, [ends[0] + (ends[1] - ends[0]) * n / _STEPS for n in range(_STEPS + 1)]
            )
            for edge, at_start in ((first, True), (last, False)):
                if edge >= 0:
                    reach = self._carried_on(
                        reach, cell, edge, at_start, across(cell, edge) in links
                    )
            yield reach

    def _carried_on(
        self, reach: Reach, cell: Cell, edge: int, at_start: bool, is_link: bool
    ) -> Reach:
        """A hair into the next river, up into a mountain, or out beyond the shore or the rim."""
        points, widths = (reach.points[::-1], reach.widths[::-1]) if at_start else reach
        kind = self.classes.get(across(cell, edge))
        length, flare = (0.01, 1) if is_link else (0.55, 0.15) if kind == "mountain" else (0.3, 1.3)
        points, widths = (
            [*points, points[-1] + MIDDLES[edge] * length],
            [*widths, widths[-1] * flare],
        )
        return Reach(points[::-1], widths[::-1]) if at_start else Reach(points, widths)

    def _road(self, cell: Cell) -> Iterator[list[complex]]:
        on = self.ways[cell]
        for _, points in _lanes(cell, EDGES_IN[on.road | on.gates], 7, bool(on.gates), salt=5):
            yield points

    def _bridge(self, cell: Cell, inks: Inks) -> list[Path]:
        river = [pair for reach in self.rivers[cell] for pair in zip(*reach, strict=True)]
        legs = [leg for lane in self.roads[cell] for leg in pairwise(lane)]
        (start, end), (at, width) = min(
            product(legs, river), key=lambda p: abs(sum(p[0]) / 2 - p[1][0])
        )
        way, long = (end - start) / abs(end - start), 1.15 * width + 9
        at = start + way * along(at - start, way)
        wall = [complex(-long - 6, 12), complex(-long, 7), complex(long, 7), complex(long + 6, 12)]
        one, other = (
            [at + way * point for point in side] for side in (wall, [p.conjugate() for p in wall])
        )
        deck = through(one[1:3] + other[2:0:-1], True)
        return [
            Path(deck, inks("#ece3cf")),
            Path(through(one) + through(other), None, inks(SEPIA), 3.2),
        ]


def _lanes(
    cell: Cell, edges: Sequence[int], wander: float, has_hub: bool, salt: int = 1
) -> Iterator[tuple[tuple[int, int], list[complex]]]:
    """From each edge to another, or to the middle, which is -1. Neighbours' lanes meet smoothly."""
    middle = centre(cell)

    def gate(edge: int) -> tuple[complex, complex]:
        at, inward = middle + MIDDLES[edge], -MIDDLES[edge] / abs(MIDDLES[edge])
        chance = sway(at, salt) * wander
        aside = 1j * inward * chance.real * (1 if edge < 3 else -1) * 0.8
        return at + aside, inward * cmath.rect(1, chance.imag / 36)

    if len(edges) == 2 and not has_hub:
        (start, one), (end, two) = map(gate, edges)
        pull = abs(end - start) * 0.42
        yield (edges[0], edges[1]), curve(start, start + one * pull, end + two * pull, end, _STEPS)
        return
    hub = middle + sway(middle, salt) * wander * 0.5
    for edge in edges:
        start, way = gate(edge)
        yield (
            (edge, -1),
            curve(start, start + way * 36, hub + (start - hub) * (0.3 + 0.1j), hub, _STEPS),
        )
