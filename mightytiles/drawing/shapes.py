"""The plain shapes that all pictures are made of. Units are points, and y runs down the page."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

Point = tuple[float, float]
# A letter and its numbers, as in SVG: M and L take a point, C three, and Z none.
Op = tuple[str, tuple[float, ...]]

INK, FAINT, RULE, PAPER = "#222222", "#5b5b5b", "#bdbdbd", "#ffffff"
ALARM = "#c4122f"
SMALLEST_TEXT = 7.0


class Path(NamedTuple):
    ops: tuple[Op, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1.0
    dash: tuple[float, ...] = ()
    blunt: bool = False  # square ends, where a line has to meet another exactly
    opacity: float = 1.0  # not inside a Symbol


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: float
    bold: bool = False
    anchor: str = "start"  # or "middle" or "end"
    color: str = INK


@dataclass(frozen=True, eq=False)
class Symbol:
    """Shapes that a file holds once, however often they are stamped. They reach 120 from (0, 0)."""

    shapes: tuple["Path | Stamp", ...]

    @cached_property
    def name(self) -> str:
        """The same for the same shapes, so the web page can keep the art that it already has."""
        parts = list(map(_as_printed, self.shapes))
        return "s" + hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


class Stamp(NamedTuple):
    symbol: Symbol
    x: float
    y: float
    scale: float


class Spot(NamedTuple):
    """An unseen area that a pointer can find. Only SVG has these."""

    ops: tuple[Op, ...]
    key: str
    tooltip: str


class Group(NamedTuple):
    """Shapes that are moved and scaled together, and cut off at an outline. They have no text."""

    shapes: Sequence["Path | Stamp | Group"]
    clip: tuple[Op, ...] = ()
    x: float = 0
    y: float = 0
    scale: float = 1


Shape = Path | Text | Stamp | Spot | Group


@dataclass
class Page:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    bookmarks: list[str] = field(default_factory=list)
    zoom: float = 1  # a PDF enlarges all of it by so much


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def _as_printed(shape: Path | Stamp) -> object:
    """Machines differ in the last digits of a sine, and a file is to be the same on them all."""
    if isinstance(shape, Stamp):
        return shape.symbol.name, "{:.2f} {:.2f} {:.4f}".format(*shape[1:])
    numbers = (shape.width, *shape.dash, *(n for _, values in shape.ops for n in values))
    steps = "".join([op for op, _ in shape.ops])
    return steps, "%.2f " * len(numbers) % numbers, shape.fill, shape.stroke, shape.blunt


def ops_of(path: str) -> tuple[Op, ...]:
    """Read SVG's absolute M, L, C and Z, with one letter to each step."""
    steps = re.findall(r"([MLCZ])([^MLCZ]*)", path)
    return tuple((letter, tuple(map(float, numbers.split()))) for letter, numbers in steps)


def line(points: Iterable[Point]) -> tuple[Op, ...]:
    return tuple(("L" if index else "M", point) for index, point in enumerate(points))


def polygon(points: Iterable[Point]) -> tuple[Op, ...]:
    return (*line(points), ("Z", ()))


def rectangle(x: float, y: float, width: float, height: float) -> tuple[Op, ...]:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def ellipse(x: float, y: float, across: float, down: float | None = None) -> tuple[Op, ...]:
    a, b = across, across if down is None else down
    ka, kb = 0.5523 * a, 0.5523 * b
    return (
        ("M", (x + a, y)),
        ("C", (x + a, y + kb, x + ka, y + b, x, y + b)),
        ("C", (x - ka, y + b, x - a, y + kb, x - a, y)),
        ("C", (x - a, y - kb, x - ka, y - b, x, y - b)),
        ("C", (x + ka, y - b, x + a, y - kb, x + a, y)),
        ("Z", ()),
    )


def centred_text(at: Point, text: str, size: float, bold: bool = False, color: str = INK) -> Text:
    return Text(at[0], at[1] + 0.32 * size, text, size, bold, "middle", color)


def symbols_in(shapes: Iterable[Shape], found: dict[str, Symbol]) -> dict[str, Symbol]:
    """Add every symbol that the shapes use, each after those that it uses itself."""
    for shape in shapes:
        if isinstance(shape, Stamp) and shape.symbol.name not in found:
            symbols_in(shape.symbol.shapes, found)
            found[shape.symbol.name] = shape.symbol
        elif isinstance(shape, Group):
            symbols_in(shape.shapes, found)
    return found
