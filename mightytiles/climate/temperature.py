"""Pass 2: lowland takes its terrain from its latitude."""

from mightytiles.chance import Dice
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import World


def set_temperature(world: World, climate: Climate, dice: Dice) -> None:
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
