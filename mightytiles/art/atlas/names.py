"""Names on the landscape, each with a halo, and none on top of another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mightytiles.drawing.shapes import SMALLEST_TEXT, Box, Path, Point, Shape, centred_text, line
from mightytiles.drawing.typeface import Typeface

_SQUARE = 60  # points; boxes are filed by the squares that they touch
_HALO = ((1.7, 0.22), (1.35, 0.4), (1.0, 0.62))  # widths in letters' heights, and opacities


class Names:
    def __init__(self, typeface: Typeface, halo: str, within: Box) -> None:
        self.typeface, self.halo, self.within = typeface, halo, within
        self.shapes: list[Shape] = []
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def reserve(self, at: Point, width: float, height: float) -> None:
        box = Box(at[0] - width / 2, at[1] - height / 2, width, height)
        for square in _squares_of(box):
            self._taken[square].append(box)

    def write(
        self, text: str, places: Sequence[Point], size: float, color: str, widest: float, bold: bool
    ) -> bool:
        """At the first place that is free: smaller, and then shorter, if need be. Is it whole?"""
        for shrunk, room in ((1, widest), (0.8, widest), (0.65, 0.7 * widest), (0.6, 0.4 * widest)):
            points = max(size * shrunk, SMALLEST_TEXT)
            first, *rest = self.typeface.wrapped(text, room, points, bold) or [""]
            last = self.typeface.shortened(" ".join(rest), room, points, bold)
            rows, within = [first, last][: 1 + bool(rest)], self.within
            width = max(self.typeface.width(row, points, bold) for row in rows)
            height, gap = 1.1 * points * len(rows), 0.6 * points  # or two names read as one
            for x, y in places:
                x = max(min(x, within.x + within.width - width / 2), within.x + width / 2)
                top = y - 0.55 * points
                if self._is_free(Box(x - width / 2 - gap / 2, top, width + gap, height)):
                    self.reserve((x, top + height / 2), width + gap, height)
                    self._draw(rows, (x, y), points, color, bold)
                    return len(rest) < 2
        return False

    def _draw(self, rows: Sequence[str], at: Point, size: float, color: str, bold: bool) -> None:
        lines = [(row, (at[0], at[1] + 1.1 * size * number)) for number, row in enumerate(rows)]
        reaches = ((self.typeface.width(row, size, bold) / 2 - size / 4, *at) for row, at in lines)
        stroke = tuple(op for half, x, y in reaches for op in line([(x - half, y), (x + half, y)]))
        self.shapes += [Path(stroke, None, self.halo, size * wide, opacity=a) for wide, a in _HALO]
        self.shapes += [centred_text(at, row, size, bold, color) for row, at in lines]

    def _is_free(self, box: Box) -> bool:
        is_on_the_map = self.within.y <= box.y <= self.within.y + self.within.height - box.height
        return is_on_the_map and not any(
            box.x < other.x + other.width
            and other.x < box.x + box.width
            and box.y < other.y + other.height
            and other.y < box.y + box.height
            for square in _squares_of(box)
            for other in self._taken[square]
        )


def _squares_of(box: Box) -> Iterator[tuple[int, int]]:
    for x in range(int(box.x // _SQUARE), int((box.x + box.width) // _SQUARE) + 1):
        for y in range(int(box.y // _SQUARE), int((box.y + box.height) // _SQUARE) + 1):
            yield x, y
