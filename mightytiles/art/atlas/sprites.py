"""The atlas's peaks, trees and pools. Each comes in many likenesses, and stands on (0, 0)."""

import cmath
from collections.abc import Callable
from functools import lru_cache

from mightytiles.art.atlas.inks import BANK, RIVER, SEPIA, Inks
from mightytiles.art.atlas.lie import rounded, through
from mightytiles.art.palette import mixed
from mightytiles.chance import Dice
from mightytiles.drawing.shapes import Op, Path, Symbol, ellipse

LIKENESSES = 12
_LEAVES = ("#6f9e4c", "#5d9048", "#86ac52", "#4f8547", "#9ab356", "#679a55")
_NEEDLES = ("#3f7350", "#356849", "#4b8056")


@lru_cache(maxsize=512)
def sprite(name: str, likeness: int, inks: Inks) -> Symbol:
    paths = SPRITES[name](Dice(likeness * 31 + len(name)))
    return Symbol(
        tuple(
            p._replace(fill=p.fill and inks(p.fill), stroke=p.stroke and inks(p.stroke))
            for p in paths
        )
    )


def _give(dice: Dice, most: float) -> float:
    return most * (2 * dice.fraction() - 1)


def _peak(dice: Dice, has_snow: bool = False) -> list[Path]:
    """Lit from the west, with a ridge that runs down toward the viewer."""
    top = complex(_give(dice, 7), -58 + _give(dice, 6) - 8 * has_snow)

    def slope(foot: complex) -> list[complex]:
        side, shoulder = 1 if foot.real > 0 else -1, 1 + dice.below(3)
        points = []
        for step, t in enumerate((0.2, 0.4, 0.58, 0.8)):
            at = top + complex((foot - top).real * t**1.12, (foot - top).imag * t)
            points.append(at + complex(_give(dice, 1.8), _give(dice, 2)))
            if step == shoulder:
                points.append(points[-1] + complex(side * 5, -1.5 - 3 * dice.fraction()))
        return [*points, foot]

    west, east = slope(-47 + 1j), slope(47 + 2j)
    ridge = [
        complex(
            top.real + 9 * t + (-1) ** n * (2 + 4 * dice.fraction()), top.imag * (1 - t) + 8 * t
        )
        for n, t in enumerate((0.2, 0.38, 0.56, 0.78, 1))
    ]
    skyline = [*west[::-1], top, *east]
    paths = [
        Path(through([*skyline, 24 + 8j, -18 + 8j], True), "#dccfb4"),
        Path(through([top, *east, 28 + 7j, *ridge[::-1]], True), "#8f8478"),
    ]
    if has_snow:
        hem = [west[1] + 3 + 5j, (west[1] + ridge[1]) / 2 - 4j, ridge[1] + 3j]
        paths.append(Path(through([top, *west[:2], *hem, *ridge[1::-1]], True), "#fdfcf7"))
        shade = [east[1] - 3 + 2j, (east[1] + ridge[1]) / 2 - 6j, *ridge[1::-1]]
        paths.append(Path(through([top, *east[:2], *shade], True), "#c5cbd6"))
    gullies = [
        op
        for start, lean in ((ridge[2] + 9, 0.5), (ridge[3] + 14, 0.7), (east[-3] + 5j - 3, 0.3))
        for op in through([start, start + complex(10 * lean, 9 + 4 * dice.fraction())])
    ]
    spurs = [
        op
        for at in (west[2] + 6 + 3j, ridge[2] - 9 + 5j)
        for op in through([at, at - 1 + 6j, at - 6 + 12j])
    ]
    return [
        *paths,
        Path(tuple(gullies), None, "#6a6059", 1.1),
        Path(tuple(spurs), None, "#a99b83", 1.2),
        Path(through([top, *ridge[:4]]), None, "#5b5047", 1.2),
        Path(through(skyline), None, SEPIA, 1.9),
    ]


def _blob(
    dice: Dice, middle: complex, across: float, down: float, lobes: int, give: float
) -> list[complex]:
    rays = (cmath.rect(1 + _give(dice, give), cmath.tau * n / lobes) for n in range(lobes))
    return [middle + complex(ray.real * across, ray.imag * down) for ray in rays]


def _scalloped(points: list[complex]) -> tuple[Op, ...]:
    ops: list[Op] = [("M", (points[-1].real, points[-1].imag))]
    for start, end in zip(points[-1:] + points, points, strict=False):
        one, two = start + (end - start) * (0.05 - 0.42j), start + (end - start) * (0.95 - 0.42j)
        ops.append(("C", (one.real, one.imag, two.real, two.imag, end.real, end.imag)))
    return (*ops, ("Z", ()))


def _oak(dice: Dice) -> list[Path]:
    leaf, crown = dice.choice(_LEAVES), _scalloped(_blob(dice, -19j, 12.5, 11.5, 7, 0.12))
    dark = mixed(leaf, "#1f3d24", 0.72)
    return [
        Path(through([1j, -9j]), None, "#4d3b28", 3),
        Path(crown, mixed(leaf, "#1f3d24", 0.24), dark, 1.3),
        Path(_scalloped(_blob(dice, -2.2 - 21.5j, 9, 8, 6, 0.12)), leaf),
        Path(_scalloped(_blob(dice, -4.5 - 24.5j, 4, 3.2, 5, 0.15)), mixed(leaf, "#f4f0a0", 0.38)),
    ]


def _fir(dice: Dice) -> list[Path]:
    needles, tall = dice.choice(_NEEDLES), 38 + _give(dice, 4)
    tiers = [(6.5, 0.66), (3.4, 0.66), (9.5, 0.38), (5.6, 0.38), (12.5, 0.1)]
    east = [complex(wide + _give(dice, 0.8), -tall * up) for wide, up in tiers]
    west, top = [-point.conjugate() for point in east], -tall * 1j
    outline = through([top, *east, -2j, *west[::-1]], True)
    return [
        Path(through([2j, -5j]), None, "#4d3b28", 2.6),
        Path(outline, needles),
        Path(through([top, *west, -1 - 2j], True), mixed(needles, "#d8e8a0", 0.26)),
        Path(outline, None, "#1d3a2a", 1.3),
    ]


def _bush(dice: Dice) -> list[Path]:
    leaf = dice.choice(_LEAVES)
    return [
        Path(
            _scalloped(_blob(dice, -5j, 7.5, 4.6, 6, 0.15)), leaf, mixed(leaf, "#1f3d24", 0.6), 1.1
        )
    ]


def _grass(dice: Dice) -> list[Path]:
    blades = (
        op
        for n in range(-1, 2 + dice.below(2))
        for op in through([n * 2.6, complex(n * 4.6 + _give(dice, 1), -5 - 4 * dice.fraction())])
    )
    return [Path(tuple(blades), None, "#8d9a55", 1.3)]


def _knoll(dice: Dice) -> list[Path]:
    wide, tall = 20 + _give(dice, 5), 7 + _give(dice, 2)
    rise = ("C", (-wide / 3, -1.5 * tall, wide / 4, -1.5 * tall, wide, 0))
    return [
        Path((("M", (-wide, 0)), rise), "#ebeabd", "#a3a565", 1.3),
        *_grass(dice)[: dice.below(2)],
    ]


def _hill(dice: Dice) -> list[Path]:
    wide, tall, lean = 36 + _give(dice, 5), 36 + _give(dice, 5), _give(dice, 6)
    rise = ("M", (-wide, 0)), ("C", (lean - wide / 2, -tall, lean + wide / 3, -tall, wide, 0))
    shade = (
        ("M", (wide, 0)),
        ("C", (wide * 0.7, -tall / 2, lean + 8, -tall * 0.75, lean, -tall * 0.74)),
        ("C", (16, -tall / 2, 16, -6, 8, 3)),
    )
    return [Path(rise, "#e0d2a4"), Path(shade, "#b8a374"), Path(rise, None, "#6b5634", 1.7)]


def _pool(dice: Dice) -> list[Path]:
    shore = rounded(_blob(dice, 0, 23, 9, 9, 0.42))
    glint = through([-7 - 1j, 3 - 1j]) + through([2 + 2.5j, 9 + 2.5j])
    return [
        Path(shore, mixed(RIVER, "#6f9a8a", 0.35), mixed(BANK, "#4a6040", 0.6), 1.2),
        Path(glint, None, "#d5e8e4", 1),
    ]


def _reeds(dice: Dice) -> list[Path]:
    tips = [
        complex(n * 4.5 + _give(dice, 1.5), -19 + 3.5 * abs(n) + _give(dice, 3))
        for n in range(-2, 3)
    ]
    stems = tuple(op for n, tip in enumerate(tips) for op in through([1.6 * n - 3, tip]))
    heads = tuple(op for tip in tips[1:4:2] for op in ellipse(tip.real, tip.imag, 1.6, 3.6))
    water = through([-11 + 1j, 11 + 1j]) + through([-5 + 4.5j, 7 + 4.5j])
    return [
        Path(water, None, "#5f8079", 1.1),
        Path(stems, None, "#3f5a38", 1.3),
        Path(heads, "#6b4a2b"),
    ]


def _cottage(dice: Dice) -> list[Path]:
    roof = dice.choice(("#b9573c", "#a8763c"))
    return [
        Path(through([-8, -8 - 7j, 8 - 7j, 8], True), "#faf3e0", SEPIA, 1.1),
        Path(through([-10 - 7j, -6 - 14j, 6 - 14j, 10 - 7j], True), roof, SEPIA, 1.1),
        Path(through([-2, -2 - 4j]), None, SEPIA, 2),
    ]


def _wave(dice: Dice) -> list[Path]:
    ops: list[Op] = [("M", (-13, 0))]
    for x in range(-13, 9 * dice.below(2), 9):
        ops.append(("C", (x + 3, 3.4, x + 7, 2.4, x + 9, -0.6)))
    return [Path(tuple(ops), None, "#d3e9ee", 1.5)]


def _volcano(dice: Dice) -> list[Path]:
    west, east = (
        [-11 - 50j, -19 - 31j, -33 - 12j, -52 + 2j],
        [11 - 51j, 20 - 30j, 35 - 11j, 52 + 3j],
    )
    skyline, flow = (
        [*west[::-1], -3 - 47j, 4 - 49j, *east],
        [-49j, 1 - 38j, -4 - 28j, 2 - 17j, -3 - 5j],
    )
    smoke = [
        Path(_scalloped(_blob(dice, at, size, 0.7 * size, 6, 0.15)), "#ddd8d2", "#6f6862", 0.9)
        for at, size in ((19 - 75j, 10), (6 - 67j, 8), (-57j, 5))
    ]
    return [
        *smoke,
        Path(through([*skyline, 24 + 9j, -20 + 9j], True), "#9b8a80"),
        Path(through([4 - 49j, *east, 24 + 9j, 13 - 14j, 9 - 30j], True), "#64585a"),
        Path(through(flow) + through([6 - 49j, 10 - 37j, 15 - 27j]), None, "#dd4a1e", 4.2),
        Path(through(flow[:4]), None, "#ffc247", 1.4),
        Path(ellipse(0, -50, 10.5, 3), "#f58a2c", SEPIA, 1.2),
        Path(through(west[::-1]) + through(east), None, SEPIA, 1.7),
    ]


def _lake(dice: Dice) -> list[Path]:
    shore = rounded(_blob(dice, -2j, 46, 35, 11, 0.2))
    glints = through([-20 - 8j, -6 - 8j]) + through([2 + 5j, 20 + 5j])
    return [Path(shore, RIVER, BANK, 1.5), Path(glints, None, "#e3f2f0", 1.2)]


SPRITES: dict[str, Callable[[Dice], list[Path]]] = {
    "crag": _peak,
    "summit": lambda dice: _peak(dice, has_snow=True),
    "broadleaf": _oak,
    "conifer": _fir,
    "bush": _bush,
    "grass": _grass,
    "knoll": _knoll,
    "down": _hill,
    "pool": _pool,
    "rushes": _reeds,
    "cottage": _cottage,
    "volcano": _volcano,
    "lake": _lake,
    "swell": _wave,
}
