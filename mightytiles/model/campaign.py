"""Who plays, and what they have put on the map."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mightytiles.grid.cells import Cell, Moving, carried
from mightytiles.values import PLAYER_COLORS
from mightytiles.words import tidy

BOX_MARKERS = ("castle", "city", "mine")
DRAWN_MARKERS = (*BOX_MARKERS, "power station", "bastion", "shield generator", "manufactorum")


def drawn_as(marker: str) -> str | None:
    """The drawn marker that it is, however it is spelt. Any other is a lettered disc."""
    name = re.sub("[-_]", " ", tidy(marker)).removeprefix("command ")
    return name if name in DRAWN_MARKERS else None


@dataclass(frozen=True)
class Player:
    name: str
    color: str | None = None
    capital: Cell | None = None
    team: str = ""

    @property
    def side(self) -> "str | Player":
        """The same for allies, and for nobody else."""
        return self.team or self


@dataclass(frozen=True)
class Holding:
    """What the campaign has put on one cell."""

    held_by: str = ""
    markers: tuple[str, ...] = ()
    name: str = ""
    note: str = ""


@dataclass(frozen=True)
class Campaign:
    title: str = ""
    players: tuple[Player, ...] = ()
    holdings: Mapping[Cell, Holding] = field(default_factory=dict)

    def moved(self, to: Moving) -> "Campaign":
        players = tuple(replace(p, capital=p.capital and to(p.capital)) for p in self.players)
        return replace(self, players=players, holdings=carried(self.holdings, to))

    def color_of(self, player: Player) -> str:
        """The player's own colour, the one that their name says, or one that is still free."""
        chosen = {p.name: p.color or PLAYER_COLORS.get(p.name.title()) for p in self.players}
        free = [color for color in PLAYER_COLORS.values() if color not in chosen.values()]
        without = [name for name, color in chosen.items() if not color]
        spare = free or ["#222222"]
        return chosen[player.name] or spare[without.index(player.name) % len(spare)]

    def realm_of(self, player: Player) -> list[Cell]:
        """The cells that a player holds. A capital is theirs until someone else takes it."""
        held = {cell for cell, holding in self.holdings.items() if holding.held_by == player.name}
        if player.capital and not self.holdings.get(player.capital, Holding()).held_by:
            held.add(player.capital)
        return sorted(held)
