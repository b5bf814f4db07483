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
    "city": ("#e9dcc3", "#4a3b30", "#c8573d", "#fdf8ee"),
    "village": ("#d9e3a9", "#54452c", "#c99a4b", "#fdf8ee"),
    "fortress": ("#cfd0c4", "#34373c", "#b9433a", "#eeeeec"),
    "hive-city": ("#b9bcc4", "#262a33", "#6b7386", "#e3e6ec"),
    "spaceport": ("#d9dde0", "#2c3742", "#93a1ad", "#ffffff"),
    "volcano": ("#b3a19b", "#35282a", "#e4552b", "#e9e4e2"),
    "ruins": ("#d8cfbd", "#564c40", "#a2957f", "#f3eee3"),
    "craters": ("#c9bcae", "#51463d", "#7d6f63", "#e2d8cc"),
    "trenches": ("#c6bd8f", "#4b4226", "#84703f", "#e3dcb8"),
    "lake": ("#c5dcb4", "#2b6494", "#7db7e3", "#e9f4fc"),
    "bridge": ("#dbe4c0", "#4d463d", "#7db7e3", "#ece6da"),
    "tower": ("#d5d8bd", "#3d3d42", "#a3b07c", "#f1efea"),
    "temple": ("#e6e0c4", "#57493a", "#b5a37e", "#fffdf6"),
    "camp": ("#dfdcae", "#54452c", "#bf5b3f", "#fbf5e4"),
    "graveyard": ("#bcc4b8", "#363d3a", "#8b8671", "#eceeea"),
    "lava": ("#a99a96", "#392726", "#e4552b", "#ffd166"),
    "ice": ("#dcedf5", "#55819e", "#a9d0e6", "#ffffff"),
    "oasis": ("#f5deb2", "#3d5a3a", "#7db7e3", "#6fb06a"),
}
# For a home-made terrain with no colour or picture: quiet variations on its class.
_CALM = {
    "mountain": ("#cfc3c6", "#bfbcc4", "#cdbfae", "#b8b2a6"),
    "river": ("#cfe5cf", "#e3ebc6", "#c8e0b4", "#dde8d6"),
    "swamp": ("#b5c4a5", "#a5bcb8", "#bfc7b4", "#9fb39f"),
    "farmland": ("#ecd9a0", "#dfdc94", "#efd3a4", "#f1e3ac"),
    "wilderness": ("#d5d9b8", "#dcd0b4", "#c3d3b3", "#e2dcc6"),
    "sea": ("#bfdde6", "#a9c8e0", "#c9dcf0", "#a8d2dc"),
}
PATTERNS = ("crosses", "rings", "diamonds", "chevrons", "squares", "stars", "stripes", "triangles")
_WATER, _BANK, _GREY_SEA = "#3f94d8", "#1d5c96", "#e2e2e2"


def paint_for(terrain: str, inventory: Inventory, mono: bool) -> Paint:
    own = inventory.custom.get(terrain)
    picture = (own and own.picture) or terrain
    if picture in _TERRAINS and not (own and own.color):
        paint = Paint(*_TERRAINS[picture], picture)
    else:
        names = list(inventory.custom)
        number = names.index(terrain) if own else zlib.crc32(terrain.encode())
        calm = _CALM[own.like if own else "wilderness"]
        ground = (own and own.color) or calm[(number + number // 8) % len(calm)]
        against = "#000000" if text_on(ground) == INK else PAPER
        ink, mid = mixed(ground, against, 0.55), mixed(ground, against, 0.2)
        paint = Paint(ground, ink, mid, mixed(ground, PAPER, 0.5), PATTERNS[number % 8])
        if picture in _TERRAINS:  # it keeps its roofs, fire or water, where those show
            drawn = Paint(*_TERRAINS[picture], picture)
            paint = (drawn if against != PAPER else paint)._replace(ground=ground, motif=picture)
    paper = _GREY_SEA if inventory.classes.get(terrain) == "sea" else PAPER
    return Paint(paper, "#333333", "#dddddd", PAPER, paint.motif) if mono else paint


def water_colors(mono: bool) -> tuple[str, str]:
    """The water and its banks."""
    return ("#b4b4b4", "#000000") if mono else (_WATER, _BANK)


def sea_colors(mono: bool) -> tuple[str, ...]:
    """The open water, its ripples, and the beach."""
    return (_GREY_SEA, "#333333", PAPER) if mono else (*_TERRAINS["sea"][:2], "#f6e9bd")


def road_colors(mono: bool) -> tuple[str, ...]:
    """The road and its verges."""
    return (PAPER, "#000000") if mono else ("#dfb878", "#6b4a22")


def mixed(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def text_on(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return INK if 299 * red + 587 * green + 114 * blue > 125_000 else PAPER
