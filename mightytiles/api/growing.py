"""Grow a map for a late player."""

from mightytiles.api.checking import refuse_if_illegal, validate
from mightytiles.api.inputs import Tiles
from mightytiles.api.results import Result, recorded, seed_or_new
from mightytiles.chance import Dice
from mightytiles.errors import ImpossibleError, InputError
from mightytiles.limits import check_cell_count
from mightytiles.making import growth
from mightytiles.model.layout import Layout
from mightytiles.model.players import TILES_A_PLAYER, with_players
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.words import counted, quoted


def grow(
    layout: Layout,
    players: int | None = None,
    tiles: int | None = None,
    names: tuple[str, ...] = (),
    side: str | None = None,
    seed: int | None = None,
    source: Tiles | None = None,
) -> Result:
    """`players` is the new total, and `tiles` how many to add. `source` is only for the record."""
    if side is not None and side not in growth.SIDES:
        raise InputError(f"{quoted(side)} is not a side. Use N, E, S or W.")
    refuse_if_illegal(validate(layout), "Put that right first; `repair` can.")
    seated = with_players(layout.with_tiles(), players, names)
    count = _tiles_to_add(layout, seated, tiles)
    check_cell_count(len(layout.faces) + count, "The grown map")
    seed, journal = seed_or_new(seed), Journal()
    budget = Budget.for_cells(len(layout.faces) + count)
    grown, report = growth.grow(seated, count, side, Dice(seed), budget, journal)
    options = {"inventory": source and source.sources, "players": players, "tiles": tiles}
    given = {**options, "names": ",".join(names), "side": side}
    return Result(recorded(grown, "grow LAYOUT", seed, given), report, journal.notices)


def _tiles_to_add(layout: Layout, seated: Layout, asked: int | None) -> int:
    size, newcomers = len(layout.faces), sum(p.capital is None for p in seated.players)
    if asked is None and not newcomers:
        has = counted(len(layout.players), "player")
        raise InputError(f"The map has {has}. Give --players a higher total, or give --tiles.")
    if asked is not None and asked < 0:
        raise InputError("--tiles can't be negative.")
    spare = layout.inventory.total - len(layout.assignment.tiles)
    count = asked
    if count is None:
        # On a map that is already shared out, newcomers need ground of their own.
        own = TILES_A_PLAYER * newcomers * (newcomers < len(seated.players))
        count = max(TILES_A_PLAYER * len(seated.players) - size, own)
        if layout.inventory.stacks and 0.9 * TILES_A_PLAYER * newcomers <= spare < count:
            count = spare
    if layout.inventory.stacks and count > spare:
        smaller = f", or grow by --tiles {spare}" if spare else ""
        raise ImpossibleError(
            f"Growing needs {counted(count, 'more tile')}, and the inventory has {spare} spare. "
            f"Name all your tiles with -i, such as -i core-box:2{smaller}."
        )
    return count
