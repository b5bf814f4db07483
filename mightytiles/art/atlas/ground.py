"""What lies flat: the sea and its shores, each terrain's patch of colour, and the fields."""

import cmath
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from mightytiles.art.atlas import inks as colors
from mightytiles.art.atlas.inks import Inks
from mightytiles.art.atlas.lie import (
    CORNERS,
    MIDDLES,
    Edge,
    across,
    along,
    centre,
    loops_of,
    rounded,
    seed_at,
    sway,
    through,
)
from mightytiles.art.palette import Paint, mixed
from mightytiles.art.ways import Ways
from mightytiles.chance import Dice
from mightytiles.drawing.shapes import Group, Op, Path
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import OPPOSITE

SHORE = 0.56  # of the way from a coast tile's middle to its edge, the water begins
_CROPS = ("#ecd47e", "#dfba5c", "#f2e3a2", "#cdcb78", "#d4a95e", "#e6c96e", "#b9c574")
_SMALLEST_FIELD = 62


def land_outline(land: Collection[Cell], ways: Mapping[Cell, Ways]) -> tuple[Op, ...]:
    """Where land meets the rim, it runs on past it, to be cut off by the map's own outline."""

    def is_coast(cell: Cell, edge: int) -> bool:
        return bool(ways.get(cell, Ways()).coast >> edge % 6 & 1)

    def is_cut(cell: Cell, edge: int) -> bool:
        return is_coast(cell, edge) or is_coast(across(cell, edge), OPPOSITE[edge])

    def points(loop: list[Edge]) -> Iterator[complex]:
        for (before, its_edge), (cell, edge) in zip(loop[-1:] + loop, loop, strict=False):
            middle, corner, half = centre(cell), CORNERS[edge], MIDDLES[edge]
            if is_coast(cell, edge):
                if is_coast(before, its_edge):
                    inward = SHORE - 1 if before == cell else -0.3
                    toward = (
                        corner
                        if before == cell
                        else middle + corner - (middle + centre(before)) / 2
                    )
                    yield middle + corner + toward * inward + 5 * sway(middle + corner)
                for share, salt in ((-0.2j, 2), (0.2j, 3)):
                    yield middle + half * (SHORE + 0.04 + share) + 6 * sway(middle + half, salt)
            elif across(cell, edge) in ways:
                yield middle + corner + 9 * sway(middle + corner)
                for share, salt in ((-0.2j, 2), (0.2j, 3)):
                    yield middle + half * (1 + share) + 11 * sway(middle + half, salt)
            else:
                outward = corner if before == cell else corner - (centre(before) - middle) / 2
                is_inland = across(before, its_edge) not in ways and not is_coast(before, its_edge)
                yield (
                    middle + corner + (outward / abs(outward) * 30 if is_inland else corner * 0.06)
                )
                yield from (middle + half * (1.3 + share) for share in (-0.3j, 0.3j))

    return tuple(op for loop in loops_of(land, is_cut) for op in rounded(list(points(loop))))


def ripples(shore: tuple[Op, ...], inks: Inks) -> list[Path]:
    """Ever narrower strokes along the shore, of which the land hides the inner half."""
    deep, shallow, ripple = colors.DEEP, colors.SHALLOW, colors.RIPPLE
    rings = [(118, mixed(deep, ripple, 0.3)), (114, mixed(deep, shallow, 0.3))]
    rings += [(72, mixed(deep, ripple, 0.65)), (67, mixed(deep, shallow, 0.62))]
    rings += [(34, ripple), (28, shallow)]
    return [
        Path(shore, None, "#909090" if inks.mono and n % 2 == 0 else inks(color), width)
        for n, (width, color) in enumerate(rings)
    ]


def patch_outline(cells: Collection[Cell], solid: Collection[Cell]) -> tuple[Op, ...]:
    """Like cells as one soft shape. It reaches well past any edge that has no `solid` ground."""

    def points(loop: list[Edge]) -> Iterator[complex]:
        for cell, edge in loop:
            middle, is_open = centre(cell), across(cell, edge) not in solid
            corner, half = middle + CORNERS[edge], middle + MIDDLES[edge]
            yield corner + 17 * sway(corner, 7) + CORNERS[edge] * 0.26 * is_open
            if is_open:
                yield half + MIDDLES[edge] * 0.4

    return tuple(op for loop in loops_of(cells) for op in rounded(list(points(loop))))


def patches(paints: Mapping[Cell, Paint], has_fields: bool, inks: Inks) -> list[Path | Group]:
    cells_of: dict[Paint, set[Cell]] = defaultdict(set)
    for cell, paint in paints.items():
        cells_of[paint].add(cell)
    shapes: list[Path | Group] = []
    for paint in sorted(cells_of, key=lambda paint: (paint.motif == "farmland", paint)):
        outline = patch_outline(cells_of[paint], paints)
        if paint.ground == inks(colors.MEADOW):
            continue
        shapes += [Path(outline, None, paint.ground, wide, opacity=0.3) for wide in (40, 26, 12)]
        shapes.append(Path(outline, paint.ground))
        if paint.motif == "farmland" and has_fields:
            shapes.append(Group(_fields(cells_of[paint], inks), outline))
    return shapes


def _fields(cells: Collection[Cell], inks: Inks) -> list[Path]:
    crops: dict[str, list[Op]] = {crop: [] for crop in _CROPS}
    furrows: list[Op] = []
    for cell in sorted(cells):
        middle = centre(cell)
        dice = Dice(seed_at(middle, 11))
        # Corners are shared with the next cell, and pushed about so that no hex shows.
        plot = [middle + corner + 22 * sway(middle + corner, 4) for corner in CORNERS]
        for field in _divided(plot, cmath.rect(1, dice.fraction() * cmath.pi), dice):
            crops[dice.choice(_CROPS)] += through(field, True)
            furrows += _furrows(field) if dice.below(5) < 2 else ()
    hedges = tuple(op for ops in crops.values() for op in ops)
    return [
        *(Path(tuple(ops), inks(crop)) for crop, ops in crops.items()),
        Path(tuple(furrows), None, inks("#8f6d2c"), 1, opacity=0.4),
        Path(hedges, None, inks("#8b9148"), 1.9),
    ]


def _divided(plot: list[complex], grain: complex, dice: Dice) -> Iterator[list[complex]]:
    """Cut across its longer way, again and again."""
    spans = [
        (max(at) - min(at), min(at), way)
        for way in (grain, grain * 1j)
        for at in [[along(p, way) for p in plot]]
    ]
    length, start, way = max(spans, key=lambda span: span[0])
    if length < _SMALLEST_FIELD * (0.8 + 0.6 * dice.fraction()):
        yield plot
        return
    cut = start + length * (0.36 + 0.28 * dice.fraction())
    for side in (1, -1):
        if len(part := _beyond(plot, way * side, cut * side)) > 2:
            yield from _divided(part, grain * cmath.rect(1, 0.16 * dice.fraction() - 0.08), dice)


def _beyond(plot: list[complex], way: complex, cut: float) -> list[complex]:
    part, gaps = [], [along(point, way) - cut for point in plot]
    for n, point in enumerate(plot):
        if (gaps[n - 1] < 0) != (gaps[n] < 0):
            part.append(point + (plot[n - 1] - point) * gaps[n] / (gaps[n] - gaps[n - 1]))
        if gaps[n] >= 0:
            part.append(point)
    return part


def _furrows(field: list[complex]) -> list[Op]:
    """Alongside its longest hedge."""
    sides = list(zip(field[-1:] + field, field, strict=False))
    way = 1j * max((end - start for start, end in sides), key=abs)
    depths = [along(point, way) for point in field]
    ops: list[Op] = []
    for depth in range(round(min(depths)) + 6, round(max(depths)) - 3, 7):
        ends = [
            start + (end - start) * (depth - one) / (other - one)
            for (start, end), one, other in zip(sides, depths[-1:] + depths, depths, strict=False)
            if (one < depth) != (other < depth)
        ]
        ops += through(ends[:2])
    return ops
