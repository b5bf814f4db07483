"""Pass 4: time changes hexes at random, in pairs."""

from mightytiles.chance import Dice
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import World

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


def erode(world: World, climate: Climate, dice: Dice, lakes: bool = True) -> None:
    cell = 0
    for pick in range(world.surface.scaled(800 * (climate.level("age") + 1))):
        if pick % 2:
            cell = dice.choice([o for o in world.surface.around[cell] if o >= 0] or [cell])
        else:
            cell = dice.below(len(world.surface))
        terrain = world.terrains[cell]
        if terrain == "mountain" and lakes and not world.beside(cell, "sea"):
            world.terrains[cell] = "sea"
        else:
            world.terrains[cell] = _AGED.get(terrain, terrain)
