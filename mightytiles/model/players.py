"""Who plays, and how much land they need."""

from collections.abc import Sequence
from dataclasses import replace

from mightytiles.errors import InputError
from mightytiles.limits import MAX_PLAYERS
from mightytiles.messages import Remedy, named
from mightytiles.model.campaign import Holding, Player
from mightytiles.model.layout import Layout
from mightytiles.values import PLAYER_COLORS
from mightytiles.words import counted, did_you_mean, listed, quoted, tidy

TILES_A_PLAYER, LEAST_TILES_A_PLAYER = 10, 6


def tiles_for(players: int, owned: int) -> int:
    """Ten tiles a player, or all that are owned down to six each."""
    wanted = TILES_A_PLAYER * players
    return owned if LEAST_TILES_A_PLAYER * players <= owned < wanted else wanted


def players_seated(tiles: int) -> int:
    return min(10 * tiles // (9 * TILES_A_PLAYER), MAX_PLAYERS)


def most_players(tiles: int) -> int:
    return min(tiles // LEAST_TILES_A_PLAYER, MAX_PLAYERS)


def with_players(layout: Layout, total: int | None, names: Sequence[str]) -> Layout:
    """Add players, without capitals, up to the total. Names that are new go to the newcomers."""
    names = [name.strip() for name in names]
    if not all(names) or len(set(map(tidy, names))) < len(names):
        raise InputError(named("names") + ": each player needs a different name.")
    known = {tidy(player.name) for player in layout.players}
    fresh = [name for name in names if tidy(name) not in known]
    total = len(known) + len(fresh) if total is None else total
    if total == len(known) and not fresh:
        return layout
    if not 1 <= total <= MAX_PLAYERS:
        raise InputError(f"A map can be made for 1 to {MAX_PLAYERS} players, not {total}.")
    if total < len(known):
        raise InputError(
            f"The map has {len(known)} players already, and "
            + named("players")
            + " counts them too."
        )
    if names and len(fresh) != total - len(known):
        new = counted(len(fresh), "new name"), counted(total - len(known), "new player")
        raise InputError(named("names") + f": that is {new[0]} for {new[1]}.")
    taken = {layout.campaign.color_of(player) for player in layout.players}
    taken |= {PLAYER_COLORS[name.title()] for name in fresh if name.title() in PLAYER_COLORS}
    colors = sorted(PLAYER_COLORS, key=lambda name: PLAYER_COLORS[name] in taken)
    unused = (name for name in colors if tidy(name) not in known)
    players = []
    for name in fresh or [next(unused) for _ in range(total - len(known))]:
        own = PLAYER_COLORS.get(name.title())
        players.append(Player(name, own or PLAYER_COLORS[next(unused)]))
    return layout.changed(players=(*layout.players, *players))


def without_player(layout: Layout, name: str) -> Layout:
    """Their flags go with them. Markers, names and notes stay."""
    freed = {
        cell: replace(on, held_by="")
        for cell, on in layout.campaign.holdings.items()
        if on.held_by == name
    }
    holdings = {
        cell: on for cell, on in {**layout.campaign.holdings, **freed}.items() if on != Holding()
    }
    return layout.changed(
        players=tuple(p for p in layout.players if p.name != name), holdings=holdings
    )


def check_player(name: str, layout: Layout) -> str:
    """The player's name as the layout spells it."""
    names = [player.name for player in layout.players]
    for known in names:
        if tidy(known) == tidy(name):
            return known
    cause = f"{quoted(name)} is not a player.{did_you_mean(name, names)}"
    if names:
        raise InputError(f"{cause} The players are {listed(names)}.")
    raise InputError(f"{cause} The map has none.", Remedy("do", "add-players"))
