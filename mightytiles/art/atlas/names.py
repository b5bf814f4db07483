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
    ) -> None:
        """At the first place that is free: smaller, and then shorter, if need be."""
        for shrunk, room in ((1, widest), (0.8, widest), (0.65, 0.7 * widest), (0.6, 0.4 * widest)):
            points = max(size * shrunk, SMALLEST_TEXT)
            shown = self.typeface.shortened(text, room, points, bold)
            width, within = self.typeface.width(shown, points, bold), self.within
            for x, y in places:
                x = max(min(x, within.x + within.width - width / 2), within.x + width / 2)
                if self._is_free(Box(x - width / 2 - 1, y - 0.6 * points, width + 2, 1.2 * points)):
                    self.reserve((x, y), width, 1.2 * points)
                    stroke = line(
                        [(x - width / 2 + points / 4, y), (x + width / 2 - points / 4, y)]
                    )
                    self.shapes += [
                        Path(stroke, None, self.halo, points * wide, opacity=a) for wide, a in _HALO
                    ]
                    self.shapes.append(centred_text((x, y), shown, points, bold, color))
                    return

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
