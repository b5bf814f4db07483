"""The passes that turn bare land into terrains: heat, rain, time and ice."""

from collections.abc import Iterable, Mapping

from mightytiles.chance import Dice
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import World
from mightytiles.grid.edges import EDGES_IN

_BOTH_WAYS = {"desert": "plains", "plains": "grassland", "hills": "woods"}
_AGED = {
    "desert": "plains",
    "plains": "hills",
    "tundra": "hills",
    "hills": "mountain",
    "arctic": "mountain",
    "grassland": "woods",
    "woods": "jungle",
    "jungle": "swamp",
    "swamp": "grassland",
}
_PERCENT_FROZEN = {0: 100, 1: 22, 2: 5}


def set_temperature(world: World, climate: Climate, dice: Dice) -> None:
    """Pass 2: lowland takes its terrain from its latitude."""
    chill = 3 * (1 - climate.level("temperature"))
    for row, latitude in zip(world.surface.rows, world.surface.latitudes, strict=True):
        for index in row:
            if world.terrains[index] == "plains":
                coldness = abs(latitude + dice.below(8) - 29) + chill
                coldness += 2 * world.beside(index, "hills", "mountain")
                world.terrains[index] = _terrain_for(coldness)


def _terrain_for(coldness: int) -> str:
    if coldness <= 5:
        return "desert"
    return "plains" if coldness <= 17 else "tundra" if coldness <= 29 else "arctic"


def let_it_rain(world: World, climate: Climate, dice: Dice) -> None:
    """Pass 3: winds carry wetness from the sea along each row, once in each direction."""
    wet = climate.level("climate")
    for row, latitude in zip(world.surface.rows, world.surface.latitudes, strict=True):
        from_equator = abs(25 - latitude)
        eastward = _BOTH_WAYS | {"tundra": "arctic"}
        sodden = "jungle" if from_equator < 10 else "swamp"
        westward = _BOTH_WAYS | {"mountain": "woods", "grassland": sodden}
        _sweep(world, row, abs(from_equator - 12) + 4 * wet, eastward, wet, dice)
        _sweep(world, reversed(row), from_equator // 2 + wet, westward, wet, dice)


def _sweep(
    world: World, indexes: Iterable[int], cap: int, changes: Mapping[str, str], wet: int, dice: Dice
) -> None:
    wetness = cap
    for index in indexes:
        terrain = world.terrains[index]
        if terrain == "sea":
            wetness = min(wetness + 1, cap)
        elif wetness > 0:
            wetness -= dice.below(7 - 2 * wet) + 3 * (terrain == "mountain")
            world.terrains[index] = changes.get(terrain, terrain)
            if terrain == "grassland" and terrain in changes:
                wetness = -2


def erode(world: World, climate: Climate, dice: Dice, lakes: bool = True) -> None:
    """Pass 4: time changes hexes at random, in pairs."""
    index = 0
    for pick in range(world.surface.scaled(800 * (climate.level("age") + 1))):
        if pick % 2:
            index = dice.choice([o for o in world.surface.around[index] if o >= 0] or [index])
        else:
            index = dice.below(len(world.surface))
        terrain = world.terrains[index]
        if terrain == "mountain" and lakes and not world.beside(index, "sea"):
            world.terrains[index] = "sea"
        else:
            world.terrains[index] = _AGED.get(terrain, terrain)


def freeze_poles(world: World, dice: Dice) -> None:
    """Pass 6: ice at the poles."""
    surface = world.surface
    mouths = {
        surface.around[index][edge]
        for index, edges in enumerate(world.rivers)
        for edge in EDGES_IN[edges]
    }
    for row, from_pole in zip(surface.rows, surface.from_pole, strict=True):
        for index in row if from_pole in _PERCENT_FROZEN else ():
            frozen = dice.below(100) < _PERCENT_FROZEN[from_pole]
            if frozen and not world.rivers[index] and index not in mouths:
                world.terrains[index] = "arctic" if dice.below(4) >= 1 + from_pole else "tundra"
