"""Who is allied with whom."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mightytiles.errors import InputError
from mightytiles.messages import Remedy, named
from mightytiles.model.campaign import Player
from mightytiles.model.layout import Layout
from mightytiles.model.players import check_player, with_players
from mightytiles.settings import names_in
from mightytiles.values import as_text
from mightytiles.words import did_you_mean, listed, nearest, quoted, tidy


def with_teams(
    layout: Layout, total: int | None, names: Sequence[str], team: Sequence[str], teams: int | None
) -> Layout:
    """`with_players`, and their teams: some by name, as in North=Ann,Bo, or a number of them."""
    if team and teams:
        raise InputError(named("team") + " and " + named("teams") + " can't both be given.")
    members = _members(team)
    known = {tidy(player.name) for player in layout.players}
    if not names and (new := [name for name in members if tidy(name) not in known]):
        # Members who are new are the new players, unless one is a slip for an old one.
        for name in (name for name in new if total is None and nearest(tidy(name), known)):
            check_player(name, layout)
        if total is not None and total < (everyone := len(known) + len(new)):
            for name in (name for name in new if nearest(tidy(name), known)):
                check_player(name, layout)
            raise InputError(named("team") + f" makes {everyone} players, not {total}.")
        layout = with_players(layout, None, new)
    layout = with_players(layout, total, names)
    chosen = {check_player(name, layout): its_team for name, its_team in members.items()}
    players = [replace(p, team=chosen.get(p.name, p.team)) for p in layout.players]
    spelt: dict[str, str] = {}
    players = [replace(p, team=spelt.setdefault(tidy(p.team), p.team)) for p in players]
    return layout.changed(players=tuple(_divided(players, teams) if teams else players))


def team_notes(old: Layout, new: Layout) -> Iterator[str]:
    """What a newcomer to a map of teams may not have meant."""
    teams = list(dict.fromkeys(player.team for player in old.players if player.team))
    for player in new.players[len(old.players) :] if teams else ():
        if not player.team:
            yield f"{player.name} is in no team."
        elif player.team not in teams:
            hint = did_you_mean(player.team, teams) * (not player.team.startswith("Team "))
            yield f"{player.name} is in a new team, {quoted(player.team)}.{hint}"


def _members(team: Sequence[str]) -> dict[str, str]:
    members: dict[str, str] = {}
    for entry in team:
        name, _, players = map(as_text, entry.partition("="))
        if not name or not all(names_in(players)):
            example = Remedy("set", "team", "North=Ann,Bo", "as a pattern")
            way = Remedy("set", "teams", int(name)) if re.fullmatch("[2-9]", entry) else example
            raise InputError(named("team", entry) + " can't be read.", way)
        for player in names_in(players):
            if tidy(player) in map(tidy, members):
                raise InputError(named("team") + f" names {quoted(player)} twice.")
            members[player] = name
    return members


def _divided(players: list[Player], teams: int) -> Iterator[Player]:
    """Where there are that many teams already, each newcomer joins the smallest."""
    if teams > len(players):
        raise InputError(named("teams", teams) + f" needs {teams} players, not {len(players)}.")
    sizes = Counter(player.team for player in players if player.team)
    if len(sizes) != teams and not all(re.fullmatch(r"Team \d+", team) for team in sizes):
        cause = f" would replace {listed(map(quoted, sizes))}."
        raise InputError(
            named("teams", teams) + cause, Remedy("set", "team", purpose="a team by name")
        )
    for number, player in enumerate(players):
        if len(sizes) != teams:
            yield replace(player, team=f"Team {number * teams // len(players) + 1}")
        else:
            joined = player.team or min(sizes, key=sizes.__getitem__)
            sizes[joined] += not player.team
            yield replace(player, team=joined)
