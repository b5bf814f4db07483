"""The space on the table, which the user calls the board."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, NamedTuple

from mightytiles.errors import InputError
from mightytiles.grid.cells import Cell
from mightytiles.settings import Kind
from mightytiles.words import figure, quoted, tidy

USUAL_TILE_MM = 63.0  # the larger of the sources' sizes
_MM = {"mm": 1.0, "cm": 10.0, "in": 25.4, "ft": 304.8}
_LENGTH = r"([0-9]{1,6}(?:[.,][0-9]{1,3})?)"
_SLACK = 1e-6


class Space(NamedTuple):
    across: float  # west to east
    down: float
    unit: str

    def __str__(self) -> str:
        return f"{figure(self.across)}x{figure(self.down)}{self.unit}"

    def in_words(self) -> str:
        return f"{figure(self.across)} × {figure(self.down)} {self.unit}"

    def taken_by(self, cells: Collection[Cell], tile_mm: float) -> "Space":
        """The size of a map, rounded up."""
        sizes = (tiles * tile_mm / _MM[self.unit] for tiles in size_in_tiles(cells))
        across, down = (math.ceil(10 * size - _SLACK) / 10 for size in sizes)
        return Space(across, down, self.unit)

    def holds(self, cells: Collection[Cell], tile_mm: float) -> bool:
        sizes = zip(size_in_tiles(cells), self._in_tiles(tile_mm), strict=True)
        return all(size <= room for size, room in sizes)

    def most_columns_and_rows(self, tile_mm: float) -> tuple[int, int]:
        """Of a rectangle, in which every other row juts out by half a tile."""
        halves, steps_down = self.most_between(tile_mm)
        return max((halves - (steps_down > 0)) // 2 + 1, 0), max(steps_down + 1, 0)

    def most_between(self, tile_mm: float) -> tuple[int, int]:
        """The half tiles across, and the rows down, between the farthest two centres."""
        across, down = self._in_tiles(tile_mm)
        return math.floor(2 * (across - 1)), math.floor((down * math.sqrt(3) - 2) / 1.5)

    def _in_tiles(self, tile_mm: float) -> tuple[float, float]:
        scale = _MM[self.unit] / tile_mm
        return self.across * scale + _SLACK, self.down * scale + _SLACK


def size_in_tiles(cells: Collection[Cell]) -> tuple[float, float]:
    """In widths of a tile across its flats."""
    halves, rows = [2 * q + r for r, q in cells], [r for r, _ in cells]
    return (max(halves) - min(halves)) / 2 + 1, (1.5 * (max(rows) - min(rows)) + 2) / math.sqrt(3)


def parse_space(value: object) -> Space:
    """
    >>> str(parse_space("36 × 24,5 inches"))
    '36x24.5in'
    """
    unit = r'(mm|cm|ft|in(?:ch(?:es)?)?|")'
    text = "".join(tidy(str(value)).split())
    if not (match := re.fullmatch(rf"{_LENGTH}{unit}?[x×*]{_LENGTH}{unit}", text)) or (
        match[2] not in (None, match[4])
    ):
        raise InputError(
            f"{quoted(value)} is not a size. Write west to east, then north to south, in one of "
            "mm, cm, in or ft: 90x60cm."
        )
    across, down = (round(float(match[part].replace(",", ".")), 2) for part in (1, 3))
    return Space(across, down, match[4][:2].replace('"', "in"))


def parse_tile_mm(value: object) -> float:
    with suppress(ValueError):
        if 5 <= float(str(value)) <= 500:
            return float(str(value))
    raise InputError(f"expected a width from 5 to 500 mm, not {quoted(value)}.")


BoardSize = Annotated[Space | None, Kind(parse_space)]
TileMm = Annotated[float | None, Kind(parse_tile_mm)]
