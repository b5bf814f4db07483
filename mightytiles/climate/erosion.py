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
