"""The rounds that have been closed, each as it stood."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from mightytiles.grid.cells import Cell, Moving, carried
from mightytiles.model.campaign import Became, Campaign, Player, composed
from mightytiles.words import tidy

if TYPE_CHECKING:
    from mightytiles.model.layout import Layout


@dataclass(frozen=True)
class Round:
    """Its cells and players keep the names that they had, so nothing later can change it."""

    map: "Layout"
    note: str = ""
    became: Became = field(default_factory=dict)  # by the next round, or by now for the last
    is_assumed: bool = False  # a start that nobody recorded

    def followed_by(self, became: Became) -> "Round":
        names = (player.name for player in self.map.players)
        return replace(self, became=composed(self.became, became, names))


@dataclass(frozen=True)
class Season:
    rounds: tuple[Round, ...] = ()  # the first is the start, so each is at its number
    homes: Mapping[Cell, str] = field(default_factory=dict)  # the land that players were dealt
    seats: Mapping[Cell, str] = field(default_factory=dict)  # capitals that moved in round 1

    @property
    def closed(self) -> int:
        return max(len(self.rounds) - 1, 0)

    def moved(self, to: Moving) -> "Season":
        """A round's own origin says where its cells are now."""
        return replace(self, homes=carried(self.homes, to), seats=carried(self.seats, to))

    def renamed(self, became: Became) -> "Season":
        homes, seats = (
            {cell: now for cell, name in cells.items() if (now := became.get(name, name))}
            for cells in (self.homes, self.seats)
        )
        last = (each.followed_by(became) for each in self.rounds[-1:])
        return Season((*self.rounds[:-1], *last), homes, seats)


def successors(before: Campaign, after: Campaign, known: Became) -> dict[str, str]:
    """What each earlier player became, on the same cells.

    A name that was changed by hand is known by its capital, or else by most of its land.
    """

    def has_their_land(old: Player, new: Player) -> bool:
        realm = before.realm_of(old)
        return 2 * Counter(map(after.holders.get, realm))[new.name] > len(realm)

    tests: Iterable[Callable[[Player, Player], bool]] = (
        lambda old, new: known.get(old.name) == new.name,
        lambda old, new: known.get(old.name, old.name) == new.name,
        lambda old, new: tidy(known.get(old.name, old.name)) == tidy(new.name),
        lambda old, new: bool(old.capital) and old.capital == new.capital,
        has_their_land,
    )
    found, free = {name: "" for name, now in known.items() if not now}, list(after.players)
    for is_same in tests:
        for old in (player for player in before.players if player.name not in found):
            if new := next((new for new in free if is_same(old, new)), None):
                found[old.name] = new.name
                free.remove(new)
    return {p.name: now for p in before.players if (now := found.get(p.name, "")) != p.name}
