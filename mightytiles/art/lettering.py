"""Fit words and pieces into one hex, clear of its river and of each other."""

from collections.abc import Iterator

from mightytiles.art.hex_art import Slot, free_slot
from mightytiles.art.ways import Ways
from mightytiles.drawing.shapes import (
    INK,
    PAPER,
    SMALLEST_TEXT,
    Path,
    Point,
    Shape,
    centred_text,
    rectangle,
)
from mightytiles.drawing.typeface import Typeface

_SHORTEST = 4  # letters that a shortened word keeps


def plate(text: str, at: Point, size: float, typeface: Typeface, dark: bool = False) -> list[Shape]:
    """Text on a little sign, readable over anything."""
    half = typeface.width(text, size, True) / 2 + 0.18 * size
    sign = rectangle(at[0] - half, at[1] - 0.54 * size, 2 * half, 1.08 * size)
    return [
        Path(sign, INK if dark else PAPER, INK, 0.4),
        centred_text(at, text, size, True, PAPER if dark else INK),
    ]


class Lettering:
    def __init__(
        self, centre: Point, radius: float, ways: Ways, ink: str, typeface: Typeface
    ) -> None:
        self.centre, self.unit, self.ink, self.typeface = centre, radius / 100, ink, typeface
        self.ways = ways
        self.size = max(min(radius * 0.25, 15), SMALLEST_TEXT)
        self.slots: tuple[Slot, ...] = ()
        self.shapes: list[Shape] = []

    def word(self, text: str, y: float) -> None:
        """Smaller or shorter if need be, and on the water only as a last resort."""
        sizes = dict.fromkeys((self.size, max(0.8 * self.size, SMALLEST_TEXT), SMALLEST_TEXT))
        tries = [(text, size) for size in sizes]
        tries += [(short, SMALLEST_TEXT) for short in self._shortenings(text, SMALLEST_TEXT)]
        for shown, size in tries:
            if at := self._claim(shown, size, False, y, dry=True):
                self.shapes.append(centred_text(at, shown, size, False, self.ink))
                return
        self.plate(text, y)

    def label(self, text: str, y: float) -> None:
        if at := self._claim(text, self.size, True, y, dry=True):
            self.shapes.append(centred_text(at, text, self.size, True, self.ink))
        elif at := self._claim(text, self.size, True, y, dry=False):
            self.shapes += plate(text, at, self.size, self.typeface)

    def plate(self, text: str, y: float, dark: bool = False) -> None:
        size = max(0.85 * self.size, SMALLEST_TEXT)
        for shown in (text, *self._shortenings(text, size)):
            for dry in (True, False):
                if at := self._claim(shown + " ", size, True, y, dry):
                    self.shapes += plate(shown, at, size, self.typeface, dark)
                    return

    def room_for(self, pieces: int) -> Iterator[tuple[Point, float]]:
        """The middle and radius of each piece: in a row where that fits, or else wherever."""
        if not pieces:
            return
        for radius in (30, 24, 20) if self.slots else (62, 52, 30, 24, 20):
            if slot := self._take(Slot(0, -12, radius * pieces, radius), dry=False):
                for number in range(pieces):
                    x = slot.x + radius * (2 * number + 1 - pieces)
                    yield self._on_page(x, slot.y), 0.95 * radius * self.unit
                return
        for _ in range(pieces):
            if slot := self._take(Slot(0, -12, 16, 16), dry=False):
                yield self._on_page(slot.x, slot.y), 16 * self.unit

    def _shortenings(self, text: str, size: float) -> list[str]:
        fitted = self.typeface.shortened(text, 164 * self.unit, size).rstrip("…")
        lengths = range(min(len(fitted), len(text) - 2), _SHORTEST - 1, -1)
        return [fitted[:length].rstrip() + "…" for length in lengths]

    def _claim(self, text: str, size: float, bold: bool, y: float, dry: bool) -> Point | None:
        # Widths are rounded up, so that most hexes share their art.
        half_width = 4 * (self.typeface.width(text, size, bold) / self.unit // 8 + 1)
        slot = self._take(Slot(0, y, half_width, round(0.5 * size / self.unit) + 1), dry)
        return self._on_page(slot.x, slot.y) if slot else None

    def _take(self, wanted: Slot, dry: bool) -> Slot | None:
        ways = self.ways if dry else Ways(coast=self.ways.coast * (wanted.half_width <= 30))
        # The wider margin keeps clear of a realm's border.
        slots = (free_slot(wanted, self.slots, margin, ways) for margin in (10, 3))
        slot = next(filter(None, slots), None)
        self.slots += (slot,) if slot else ()
        return slot

    def _on_page(self, x: float, y: float) -> Point:
        return self.centre[0] + x * self.unit, self.centre[1] + y * self.unit
