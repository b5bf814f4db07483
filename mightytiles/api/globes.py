"""Globes: roll places on them, and zoom in."""

from collections.abc import Sequence
from dataclasses import dataclass

from mightytiles.api.inputs import Tiles
from mightytiles.api.results import Result, recorded, seed_or_new
from mightytiles.chance import Dice
from mightytiles.errors import InputError
from mightytiles.globe.address import LEVELS, parse_address
from mightytiles.globe.detail import Explorer
from mightytiles.globe.figure import NUMBER_OF
from mightytiles.globe.places import Place, PlaceFinder
from mightytiles.globe.planet import Globe
from mightytiles.globe.rolling import LARGEST_FOR_DICE, Roller, table_dice
from mightytiles.grid.outlines import Shape, parse_shape
from mightytiles.model.layout import Layout
from mightytiles.model.players import tiles_for, with_players
from mightytiles.repairing.fit import fit_terrains
from mightytiles.repairing.window import cut_window, refuse_too_few_tiles
from mightytiles.rules.checker import passed
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.seating.balance import seat_players
from mightytiles.tiles.notation import parse_terrain
from mightytiles.words import counted, tidy


@dataclass
class Rolled:
    places: list[Place]
    seed: int | None  # None when every roll came from the table
    notices: list[str]


def roll_places(
    globe: Globe,
    level: str = "single",
    within: str | None = None,
    terrain: str | None = None,
    count: int = 1,
    even: bool = False,
    rolls: Sequence[int] | None = None,
    seed: int | None = None,
) -> Rolled:
    start = parse_address(within, globe.size) if within else None
    finder = PlaceFinder(
        Explorer(globe), LEVELS.index(level), start, terrain and parse_terrain(tidy(terrain))
    )
    notices = []
    draws_world_hex = level != "triangle" and not (start and start.weights)
    if globe.size > LARGEST_FOR_DICE and draws_world_hex and not even:
        even = True
        notices.append(
            f"Two dice can't reach every hex of a size-{globe.size} globe, so the world hex is "
            "drawn evenly, as with --even."
        )
    even = even and draws_world_hex
    if even and rolls is not None:
        raise InputError(
            "An even draw of the world hex takes no dice. With --dice, expected a size up to "
            f"{LARGEST_FOR_DICE} and no --even, or --within a world hex."
        )
    dice = Dice(seed := seed_or_new(seed))
    die = (lambda _: dice.d6()) if rolls is None else table_dice(rolls)
    roller = Roller(globe.shape, die, dice if even else None)
    places = [finder.roll(roller) for _ in range(count)]
    if spare := len(rolls or ()) and len(rolls or ()) - sum(len(place.rolls) for place in places):
        notices.append(f"The last {counted(spare, 'roll')} of --dice went unused.")
    return Rolled(places, seed if rolls is None else None, notices)


def zoom(
    globe: Globe,
    address: str,
    tiles: Tiles | None = None,
    shape: str | None = None,
    players: int | None = None,
    names: tuple[str, ...] = (),
    title: str | None = None,
) -> Result:
    place = parse_address(address, globe.size)
    if not 1 <= place.level <= 3:
        raise InputError(
            f"{place} is a {LEVELS[place.level]}{' hex' * bool(place.level)}; expected a world, "
            f"terrain or local hex, such as {place.triangle}/{globe.size - 1}.1.0"
        )
    explorer, dice, notices = Explorer(globe), Dice(globe.seed), list[str]()
    figure = Layout.of(explorer.inside(explorer.hex_at(place)), numbers=NUMBER_OF)
    figure = with_players(figure.changed(title=title or f"Inside {place}"), players, names)
    size = len(NUMBER_OF)
    if figure.players:
        size = min(tiles_for(len(figure.players), tiles.inventory.total if tiles else 0), size)
    outline = parse_shape(shape) if shape else Shape("hexagon", size)
    layout = cut_window(figure, (0, 0), outline, dice)
    budget = Budget.for_cells(len(layout.faces))
    if tiles:
        refuse_too_few_tiles(outline, tiles.inventory)
        layout, notices = fit_terrains(layout.with_inventory(tiles.inventory), budget.part(70))
    if layout.players:
        # The ground is the planet's, so the capitals are fitted to it and nothing is moved.
        layout = seat_players(layout, (), dice, budget, Journal())
    options = {
        "inventory": tiles and tiles.sources,
        "shape": shape and str(outline),
        "players": players,
    }
    layout = recorded(
        layout, f"globe zoom GLOBE {place}", None, {**options, "names": ",".join(names)}
    )
    return Result(layout, passed(layout), notices)
