"""What goes round an atlas: its paper, its frame, and the compass."""

import cmath

from mightytiles.art.atlas.inks import PARCHMENT, SEPIA, Inks
from mightytiles.art.atlas.lie import through
from mightytiles.drawing.shapes import Group, Op, Path, Shape, Text, ellipse, rectangle

FRAME = 20.0  # from the paper's edge, which a printer can't reach


def backdrop(width: float, height: float, inks: Inks) -> list[Shape]:
    def inside(by: float) -> tuple[Op, ...]:
        return rectangle(by, by, width - 2 * by, height - 2 * by)

    corners = [(x, y) for x in (FRAME, width - FRAME) for y in (FRAME, height - FRAME)]
    studs = tuple(op for x, y in corners for op in rectangle(x - 4, y - 4, 8, 8))
    stains = [Path(inside(0), None, "#b89a5e", wide, opacity=0.012) for wide in range(30, 200, 10)]
    return [
        Group([Path(inside(0), inks(PARCHMENT)), *stains * (not inks.mono)], inside(0)),
        Path(inside(FRAME - 1.5), None, inks(SEPIA), 1.5),
        Path(inside(FRAME + 2), None, inks(SEPIA), 0.5),
        Path(studs, inks(PARCHMENT), inks(SEPIA), 1),
    ]


def compass(x: float, y: float, radius: float, inks: Inks) -> list[Shape]:
    middle, ink = complex(x, y), inks(SEPIA)
    shapes: list[Shape] = [
        Path(ellipse(x, y, radius * share), None, ink, 0.6) for share in (0.68, 0.6)
    ]
    for eighth in (1, 3, 5, 7, 2, 4, 6, 0):
        way = cmath.rect(radius, cmath.tau * eighth / 8) * -1j
        tip = middle + way * (0.58 if eighth % 2 else 1)
        for side, fill in ((1j, ink if eighth else inks("#a8321e")), (-1j, inks(PARCHMENT))):
            shapes.append(
                Path(through([middle, tip, middle + way * (1 + side) * 0.14], True), fill, ink, 0.5)
            )
    return [*shapes, Text(x, y - radius - 2, "N", max(0.42 * radius, 8), True, "middle", ink)]


def flourish(x: float, y: float, width: float, inks: Inks) -> list[Shape]:
    """A rule with a diamond in its middle."""
    at, ink = complex(x, y), inks(SEPIA)
    rules = tuple(op for side in (-1, 1) for op in through([at + 9 * side, at + side * width / 2]))
    return [
        Path(rules, None, ink, 0.7),
        Path(through([at - 5, at - 3j, at + 5, at + 3j], True), ink),
    ]
