"""Colours. They differ in lightness as well as hue, and every terrain has its own art and name."""

import zlib
from typing import NamedTuple

from mightytiles.drawing.shapes import INK, PAPER
from mightytiles.tiles.inventory import Inventory


class Paint(NamedTuple):
    ground: str
    ink: str
    mid: str
    light: str
    motif: str  # a key of glyphs.MOTIFS

    @property
    def text(self) -> str:
        return text_on(self.ground)

    def faded(self) -> "Paint":
        ground, ink, mid, light = (mixed(color, PAPER, 0.62) for color in self[:4])
        return Paint(ground, ink, mid, light, self.motif)


_TERRAINS = {
    "farmland": ("#f2d877", "#94701c", "#e2b94a", "#faeeb8"),
    "grassland": ("#bfdc8c", "#557d2c", "#9cc565", "#eef6d8"),
    "woods": ("#8bbb7d", "#24502b", "#3f8247", "#63a45c"),
    "plains": ("#eef0c6", "#85884a", "#d5d99a", "#fbfbe9"),
    "wilderness": ("#d3d2a8", "#62633c", "#a3ab6e", "#ebead0"),
    "desert": ("#f8dcae", "#ad7636", "#ebbd7d", "#fdf0d8"),
    "tundra": ("#d3dad2", "#66756e", "#adbab0", "#f2f5f1"),
    "arctic": ("#f7fbfe", "#7e9db5", "#cfe2f0", "#ffffff"),
    "jungle": ("#62ae8a", "#12452f", "#1f7a4f", "#8fd0a0"),
    "mountain": ("#c3b8b0", "#453d39", "#857a73", "#f8f6f4"),
    "hills": ("#d9c39a", "#715632", "#bd9f6b", "#eadbb9"),
    "swamp": ("#a9bdb0", "#2f4a44", "#6b4f33", "#86aeb5"),
    "sea": ("#b3d4ee", "#6ea5d2", "#8fbde3", "#e2f0fb"),
    "river": ("#dbeabd", "#7f9d55", "#bcd590", "#f3f8e6"),
}
_CUSTOM_COLORS = (
    "#e3b7c9",
    "#c5b8e0",
    "#f0b890",
    "#9fd8d4",
    "#d9a9a0",
    "#e8c8f0",
    "#c9c98a",
    "#b0b9d6",
)
PATTERNS = ("crosses", "rings", "diamonds", "chevrons", "squares", "stars", "stripes", "triangles")
_WATER, _BANK = "#3f94d8", "#1d5c96"


def paint_for(terrain: str, inventory: Inventory, mono: bool) -> Paint:
    if terrain in _TERRAINS:
        paint = Paint(*_TERRAINS[terrain], terrain)
    else:
        names = list(inventory.custom)
        number = names.index(terrain) if terrain in names else zlib.crc32(terrain.encode())
        own = inventory.custom.get(terrain)
        ground = (own and own.color) or _CUSTOM_COLORS[(number + number // 8) % 8]
        against = "#000000" if text_on(ground) == INK else PAPER
        ink, mid = mixed(ground, against, 0.55), mixed(ground, against, 0.2)
        paint = Paint(ground, ink, mid, mixed(ground, PAPER, 0.5), PATTERNS[number % 8])
    return Paint(PAPER, "#333333", "#dddddd", PAPER, paint.motif) if mono else paint


def water_colors(mono: bool, faded: bool = False) -> tuple[str, str]:
    """The water and its banks."""
    water, bank = ("#b4b4b4", "#000000") if mono else (_WATER, _BANK)
    return (mixed(water, PAPER, 0.55), mixed(bank, PAPER, 0.6)) if faded else (water, bank)


def mixed(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def text_on(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return INK if 299 * red + 587 * green + 114 * blue > 125_000 else PAPER
