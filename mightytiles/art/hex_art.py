"""The ground of one hex, and where its words can go."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from mightytiles.art.glyphs import Motif, glyph, motif_of
from mightytiles.art.palette import Paint, mixed
from mightytiles.art.water import WIDTH
from mightytiles.art.ways import Ways, busy_points
from mightytiles.chance import Dice
from mightytiles.drawing.geometry import CORNERS, inside_hex
from mightytiles.drawing.shapes import Path, Point, Stamp, Symbol, polygon

VARIANTS = 4
_BANK = WIDTH / 2 + 4


class Slot(NamedTuple):
    """A box within a hex, by its middle and half its size."""

    x: float
    y: float
    half_width: float
    half_height: float

    def overlaps(self, other: "Slot") -> bool:
        return (
            abs(self.x - other.x) < self.half_width + other.half_width
            and abs(self.y - other.y) < self.half_height + other.half_height
        )

    def is_clear_of(self, river: Sequence[Point]) -> bool:
        x, y, half_width, half_height = self
        for river_x, river_y in river:
            across, down = abs(river_x - x) - half_width, abs(river_y - y) - half_height
            if max(across, down) < _BANK and max(across, 0) ** 2 + max(down, 0) ** 2 < _BANK**2:
                return False
        return True


@cache
def _places_near(y: float) -> list[Point]:
    grid = [(x, down) for x in range(-66, 67, 6) for down in range(-72, 73, 6)]
    return sorted(grid, key=lambda at: 0.6 * at[0] ** 2 + (at[1] - y) ** 2)


@lru_cache(maxsize=4096)
def free_slot(wanted: Slot, taken: tuple[Slot, ...], margin: float, ways: Ways) -> Slot | None:
    """The nearest place for the box that is inside the hex and clear of the river and the rest."""
    river = busy_points(ways, for_words=True)
    for x, y in _places_near(wanted.y):
        if inside_hex(x, y, wanted.half_width, wanted.half_height, margin):
            slot = Slot(x, y, wanted.half_width, wanted.half_height)
            if slot.is_clear_of(river) and not any(map(slot.overlaps, taken)):
                return slot
    return None


@lru_cache(maxsize=4096)
def ground(
    paint: Paint,
    variant: int,
    ways: Ways,
    taken: tuple[Slot, ...] = (),
    boldness: float = 1.0,
    under: tuple[Path, ...] = (),
) -> Symbol:
    """The hex with its art. `boldness` enlarges the glyphs, for hexes that are printed small."""
    border = mixed(paint.ground, paint.ink, 0.75 if boldness == 1 else 0.25)
    shapes: list[Path | Stamp] = [Path(polygon(CORNERS), paint.ground, border, 2.2), *under]
    for (x, y), name, size in _scatter(paint, variant, busy_points(ways), taken, boldness):
        shapes.append(Stamp(glyph(name, paint), x, y, size))
    return Symbol(tuple(shapes))


def _scatter(
    paint: Paint, variant: int, river: Sequence[Point], taken: tuple[Slot, ...], boldness: float
) -> list[tuple[Point, str, float]]:
    motif, dice = motif_of(paint), Dice(variant)
    if motif.is_single:
        return _centrepiece(motif, river, taken)
    spots = [
        (x + dice.below(11) - 5.0, y + dice.below(11) - 5.0)
        for x in range(-60, 61, 20)
        for y in range(-60, 61, 20)
    ]
    spots.sort(key=lambda at: at[0] ** 2 + (at[1] + 8) ** 2 + dice.below(900))
    placed: list[tuple[Point, str, float]] = []
    for size in motif.sizes:
        size *= boldness if size < 1.6 else 1.3 if boldness > 1 else 1
        half_width, half_height = size * motif.half_width, size * motif.half_height
        squash = (motif.half_width / max(motif.half_height, 0.6 * motif.half_width)) ** 2
        reach = motif.spacing * motif.half_width
        for x, y in spots:
            if not inside_hex(x, y, 0.92 * half_width, 0.85 * half_height, 3):
                continue
            for (other_x, other_y), _, other in placed:
                if (x - other_x) ** 2 + squash * (y - other_y) ** 2 < (reach * (size + other)) ** 2:
                    break
            else:
                slot = Slot(x, y, 0.85 * half_width, half_height)
                if not any(map(slot.overlaps, taken)) and slot.is_clear_of(river):
                    name = motif.glyphs[(len(placed) + variant // 2) % len(motif.glyphs)]
                    placed.append(((x, y), name, size))
    return sorted(placed, key=lambda item: item[0][1] + item[2] * motif.half_height)


def _centrepiece(
    motif: Motif, river: Sequence[Point], taken: tuple[Slot, ...]
) -> list[tuple[Point, str, float]]:
    for size in motif.sizes:
        half_width, half_height = size * motif.half_width, size * motif.half_height
        for x, y in _places_near(-6):
            slot = Slot(x, y, 0.85 * half_width, 0.92 * half_height)
            fits = inside_hex(x, y, 0.9 * half_width, 0.75 * half_height, 2)
            if fits and not any(map(slot.overlaps, taken)) and slot.is_clear_of(river):
                return [((x, y), motif.glyphs[0], size)]
    return []
