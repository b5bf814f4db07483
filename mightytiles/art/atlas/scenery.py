"""What stands up from the ground. It spills over an edge only into the same terrain."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from mightytiles.art.atlas.ground import SHORE
from mightytiles.art.atlas.inks import Inks
from mightytiles.art.atlas.lie import MIDDLES, across, centre, seed_at
from mightytiles.art.atlas.sprites import LIKENESSES, SPRITES, sprite
from mightytiles.art.glyphs import glyph, motif_of
from mightytiles.art.palette import Paint
from mightytiles.art.ways import Ways
from mightytiles.chance import Dice
from mightytiles.drawing.geometry import HALF_WIDTH
from mightytiles.drawing.shapes import Stamp
from mightytiles.grid.cells import Cell

Busy = Sequence[tuple[complex, float]]  # round places that must stay clear
_TOWARD = [middle.conjugate() / HALF_WIDTH for middle in MIDDLES]


class Growth(NamedTuple):
    names: tuple[str, ...]  # of sprites or glyphs
    pitch: float  # between neighbours
    sizes: tuple[float, float]
    half_width: float  # at size 1
    height: float
    percent: int = 100


_GROWTHS = {
    "mountain": Growth(("crag",), 52, (0.62, 0.98), 28, 50),
    "hills": Growth(("down",), 58, (0.8, 1.1), 30, 24),
    "woods": Growth(("broadleaf", "conifer"), 26, (0.85, 1.2), 10, 30),
    "swamp": Growth(("rushes", "pool", "rushes"), 38, (0.8, 1.25), 14, 12, 85),
    "plains": Growth(("grass", "grass", "grass", "knoll"), 42, (0.9, 1.3), 12, 8, 62),
    "grassland": Growth(("grass",) * 7 + ("bush",), 32, (0.9, 1.3), 7, 8, 75),
    "river": Growth(("grass", "grass", "bush", "grass", "broadleaf"), 38, (0.7, 1.0), 8, 14, 42),
    "farmland": Growth(("bush", "bush", "broadleaf", "cottage"), 64, (0.75, 0.95), 10, 14, 36),
    "sea": Growth(("swell",), 70, (0.9, 1.3), 50, 0, 55),
}


class Scenery:
    def __init__(
        self, paints: Mapping[Cell, Paint], ways: Mapping[Cell, Ways], inks: Inks, boldness: float
    ) -> None:
        """`boldness` gives fewer and larger things, for hexes that are printed small."""
        self.paints, self.ways, self.inks, self.boldness = paints, ways, inks, boldness

    def stamps(self, busy: Mapping[Cell, Busy], labels: Mapping[Cell, Busy]) -> list[Stamp]:
        """From the back to the front. Only small things make way for the `labels`."""
        standing = [
            each
            for cell in self.paints
            for each in self._on(cell, busy.get(cell, ()), labels.get(cell, ()))
        ]
        return [stamp for _, stamp in sorted(standing, key=lambda each: (each[0], each[1].x))]

    def _on(self, cell: Cell, busy: Busy, labels: Busy) -> Iterator[tuple[float, Stamp]]:
        """Each thing, with how far forward its foot is."""
        paint, middle = self.paints[cell], centre(cell)
        dice, motif = Dice(seed_at(middle, 9)), motif_of(paint)
        if motif.is_single:
            yield self._landmark(cell, paint, busy)
            return
        pitch = 2.2 * motif.half_width * max(motif.spacing, 0.9) * motif.sizes[-1]
        usual = Growth(
            motif.glyphs, pitch, (motif.sizes[-1], 1.25 * motif.sizes[-1]), motif.half_width, 0, 90
        )
        growth = _GROWTHS.get(paint.motif, usual)
        is_joined = [self.paints.get(across(cell, edge)) == paint for edge in range(6)]
        coast, leaning, bold = self.ways[cell].coast, dice.fraction(), self.boldness
        if paint.motif == "mountain":
            bold = min(bold, 1.3)
            yield from self._summits(middle, is_joined, [*busy], coast, dice)
        for spot in _lattice(round(growth.pitch * bold)):
            spot += (
                growth.pitch
                * bold
                * complex(0.6 * dice.fraction() - 0.3, 0.5 * dice.fraction() - 0.25)
            )
            size = bold * (growth.sizes[0] + (growth.sizes[1] - growth.sizes[0]) * dice.fraction())
            luck, likeness, is_there = (
                dice.fraction(),
                dice.below(LIKENESSES),
                dice.below(100) < growth.percent,
            )
            wide, at = growth.half_width * size, middle + spot
            if not is_there or not _is_inside(spot, wide, is_joined, coast):
                continue
            near = (*busy, *labels) if growth.height < 40 else busy
            if any(abs(at - place) < reach + wide + 3 for place, reach in near):
                continue
            luck = (
                0.55 * luck + 0.45 * leaning if paint.motif == "woods" else luck
            )  # trees keep company
            name, foot = (
                growth.names[int(luck * len(growth.names))],
                at.imag + growth.height * size / 2,
            )
            symbol = sprite(name, likeness, self.inks) if name in SPRITES else glyph(name, paint)
            yield foot - 40 * (name == "pool"), Stamp(symbol, at.real, foot, size)

    def _summits(
        self, middle: complex, is_joined: list[bool], busy: Busy, coast: int, dice: Dice
    ) -> Iterator[tuple[float, Stamp]]:
        """One great peak, and a lesser one on the way to each next, which makes them a range."""
        company = sum(is_joined)
        peaks = [
            (complex(24 * dice.fraction() - 12, 30), 1.4 + 0.06 * company + 0.2 * dice.fraction())
        ]
        peaks += [
            (MIDDLES[edge] + 26j, 1.1 + 0.3 * dice.fraction())
            for edge in range(3)
            if is_joined[edge]
        ]
        for spot, size in peaks:
            at, name = middle + spot, "summit" if size > 1.3 else "crag"
            symbol = sprite(name, dice.below(LIKENESSES), self.inks)
            if not coast and all(
                abs(at - 20j - place) > reach + 30 * size for place, reach in busy
            ):
                yield at.imag, Stamp(symbol, at.real, at.imag, size)

    def _landmark(self, cell: Cell, paint: Paint, busy: Busy) -> tuple[float, Stamp]:
        """As large as it can be beside a river or the shore. Roads run under a town."""
        middle, on = centre(cell), self.ways[cell]
        if paint.motif in SPRITES and not (on.coast or on.road or on.river * (not on.pool)):
            symbol, foot = (
                sprite(paint.motif, seed_at(middle) % LIKENESSES, self.inks),
                52 * (paint.motif != "lake"),
            )
            return middle.imag + 2 * foot - 60, Stamp(symbol, middle.real, middle.imag + foot, 1.55)
        if on.gates or paint.motif == "lake":
            busy = []
        for size in (2.7, 2.3, 1.9, 1.5, 1.1):
            for spot in sorted(_lattice(14), key=abs)[: round(12 * (3 - size) ** 2)]:
                at = middle + spot
                is_clear = all(abs(at - place) > reach + 17 * size for place, reach in busy)
                if is_clear and _is_inside(spot, 30 * size, [False] * 6, on.coast):
                    return at.imag + 18 * size, Stamp(
                        glyph(paint.motif, paint), at.real, at.imag, size
                    )
        return middle.imag, Stamp(glyph(paint.motif, paint), middle.real, middle.imag - 30, 1.2)


@cache
def _lattice(pitch: int) -> list[complex]:
    steps = range(-100 // pitch - 1, 100 // pitch + 3)
    spots = (pitch * complex(x + y % 2 / 2 - 0.25, 0.8 * y) for y in steps for x in steps)
    return [
        spot for spot in spots if all((spot * way).real < HALF_WIDTH + pitch / 4 for way in _TOWARD)
    ]


def _is_inside(spot: complex, half_width: float, is_joined: Sequence[bool], coast: int) -> bool:
    for edge, way in enumerate(_TOWARD):
        room = HALF_WIDTH * (SHORE if coast >> edge & 1 else 1)
        if (spot * way).real > room - (0 if is_joined[edge] else 0.8 * half_width + 4):
            return False
    return True
