"""Grow a map for a late player."""

from dataclasses import dataclass
from typing import Annotated

from mightytiles.api.checking import REPAIR, refuse_if_illegal, validate
from mightytiles.api.inputs import Tiles, sources_of
from mightytiles.api.results import Result, seed_or_new
from mightytiles.chance import Dice
from mightytiles.errors import ImpossibleError, InputError
from mightytiles.files.layout.made import recorded
from mightytiles.limits import check_cell_count
from mightytiles.making import growth
from mightytiles.making.request import Attempt, MapRequest
from mightytiles.messages import Notices, Remedy
from mightytiles.model.layout import Layout
from mightytiles.model.players import TILES_A_PLAYER, with_players
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.settings import Names, Players, Request, Seed, one_of, whole
from mightytiles.words import counted


@dataclass(frozen=True)
class GrowRequest(Request):
    players: Players = None  # the new total
    tiles: Annotated[int | None, whole(0)] = None  # how many to add
    names: Names = ()
    side: Annotated[str | None, one_of(growth.SIDES)] = None
    seed: Seed = None


def grow(
    layout: Layout, request: GrowRequest, notices: Notices, tiles: Tiles | None = None
) -> Result:
    """`tiles` is only for the record; the layout has its inventory already."""
    refuse_if_illegal(validate(layout), "That must be put right first.", REPAIR)
    seated = with_players(layout.with_tiles(), request.players, request.names)
    count, seed = _tiles_to_add(layout, seated, request.tiles), seed_or_new(request.seed)
    check_cell_count(size := len(layout.faces) + count, "The grown map")
    attempt = Attempt(MapRequest(), Dice(seed), Budget.for_cells(size), Journal(False, notices))
    grown, report = growth.grow(seated, count, request.side, attempt)
    settings = sources_of(tiles) | request.chosen() | {"seed": seed}
    return Result(recorded(grown, "grow", settings), report)


def with_larger_stock(layout: Layout, tiles: Tiles | None) -> Layout:
    is_larger = tiles and tiles.inventory.total > layout.inventory.total
    return layout.with_inventory(tiles.inventory) if tiles and is_larger else layout


def _tiles_to_add(layout: Layout, seated: Layout, asked: int | None) -> int:
    size, newcomers = len(layout.faces), sum(p.capital is None for p in seated.players)
    if asked is None and not newcomers:
        has = counted(len(layout.players), "player")
        more = Remedy("set", "players", purpose="a higher total")
        raise InputError(f"The map has {has}.", more, Remedy("set", "tiles", purpose="a number"))
    spare = layout.inventory.total - len(layout.assignment.tiles)
    count = asked
    if count is None:
        # On a map that is already shared out, newcomers need ground of their own.
        own = TILES_A_PLAYER * newcomers * (newcomers < len(seated.players))
        count = max(TILES_A_PLAYER * len(seated.players) - size, own)
        if layout.inventory.stacks and 0.9 * TILES_A_PLAYER * newcomers <= spare < count:
            count = spare
    if layout.inventory.stacks and count > spare:
        raise ImpossibleError(
            f"Growing needs {counted(count, 'more tile')}, and the inventory has {spare} spare.",
            *(Remedy("do", "more-tiles"), *[Remedy("set", "tiles", spare)] * bool(spare)),
        )
    return count
