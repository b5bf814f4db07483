"""Pass 3: winds carry wetness from the sea along each row, once in each direction."""

from collections.abc import Iterable, Mapping

from mightytiles.chance import Dice
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import World

_BOTH_WAYS = {"desert": "plains", "plains": "grassland", "hills": "woods"}


def let_it_rain(world: World, climate: Climate, dice: Dice) -> None:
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
