"""The atlas's colours."""

import math
from typing import NamedTuple

from mightytiles.art.glyphs import motif_of
from mightytiles.art.palette import Paint, mixed, paint_for
from mightytiles.drawing.shapes import PAPER
from mightytiles.model.campaign import Campaign, Player
from mightytiles.tiles.inventory import Inventory
from mightytiles.values import PLAYER_COLORS

PARCHMENT, SEPIA, MEADOW = "#f6efdd", "#43362a", "#cfdb9c"
DEEP, SHALLOW, RIPPLE, BANK, BEACH = "#8dbbd0", "#b3d8e0", "#e3f2f0", "#3f6b80", "#efe2b4"
RIVER = "#8cc4dc"
# The grounds that differ from a tile's. The rest are a tile's own, toned toward the meadow.
_GROUNDS = {
    "river": MEADOW,
    "plains": "#e3e3ac",
    "grassland": "#bbd487",
    "woods": "#7fa362",
    "jungle": "#5f9a6c",
    "farmland": "#e7cf84",
    "mountain": "#c4b69e",
    "hills": "#d3c293",
    "swamp": "#9db394",
    "lake": MEADOW,
    "volcano": "#c4b69e",
}
# For alliances. The first show best on the land, and none is the blue of water.
_FAMILIES = (
    ("#c8321e", "#ee7a2b", "#8f1d2c", "#e8625e"),
    ("#5b3aa0", "#9a6fd0", "#35237a", "#b34fb0"),
    ("#1d1d1d", "#6e6e6e", "#44403a", "#999999"),
    ("#00705a", "#22a884", "#0b4a3a", "#5cc2a0"),
    ("#d86aa0", "#f2a0c4", "#a03c74", "#e8488c"),
    ("#e0b000", "#f4d84a", "#a87b00", "#c9c23a"),
)


class Inks(NamedTuple):
    """Called with a colour, it gives what is printed for that."""

    mono: bool

    def __call__(self, color: str) -> str:
        if not self.mono:
            return color
        red, green, blue = bytes.fromhex(color[1:])
        light = (299 * red + 587 * green + 114 * blue) / 255_000
        return "#" + f"{min(round(255 * 1.22 * light**1.05), 255):02x}" * 3  # paler, to spare ink

    def paint(self, terrain: str, inventory: Inventory) -> Paint:
        paint, own = paint_for(terrain, inventory, False), inventory.custom.get(terrain)
        if not (own and own.color):
            share = 0.55 if motif_of(paint).is_single else 0.25
            ground = _GROUNDS.get(paint.motif) or mixed(paint.ground, "#d8dda2", share)
            paint = paint._replace(ground=ground, ink=mixed(paint.ink, SEPIA, 0.35))
        ground, ink, mid, light = (self(color) for color in paint[:4])
        return Paint(ground, ink, mid, light, paint.motif)


def realm_color(campaign: Campaign, player: Player) -> str:
    """Allies have kindred colours, and nobody has one that could pass for water."""
    if player.team:
        family = _families_of(campaign)[player.team]
        # A shade goes by the player's own colour, so that it stays theirs when an ally leaves.
        shades, own = (
            [*family, *(mixed(shade, PAPER, 0.3) for shade in family)],
            [*PLAYER_COLORS.values()],
        )
        taken: dict[Player, int] = {}
        for ally in (each for each in campaign.players if each.team == player.team):
            color = campaign.color_of(ally)
            first = own.index(color) % len(family) if color in own else 0
            order = [*range(first, len(family)), *range(first), *range(len(family), len(shades))]
            taken[ally] = next((n for n in order if n not in taken.values()), first)
        return shades[taken[player]]
    red, _, blue = bytes.fromhex((color := campaign.color_of(player))[1:])
    return mixed(color, "#4a2fb8", 0.45) if blue > red + 90 else color


def _families_of(campaign: Campaign) -> dict[str, tuple[str, ...]]:
    """For each team, in the order of their names, the first that no rival could be taken for."""

    def gap(one: str, other: str) -> float:
        return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))

    rivals = [realm_color(campaign, player) for player in campaign.players if not player.team]
    found: dict[str, tuple[str, ...]] = {}
    for team in sorted({player.team for player in campaign.players} - {""}):
        found[team] = min(
            _FAMILIES,
            key=lambda family: (
                list(found.values()).count(family),
                any(gap(shade, rival) < 45 for shade in family for rival in rivals),
            ),
        )
    return found
