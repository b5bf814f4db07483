"""Pass 6: ice at the poles."""

from mightytiles.chance import Dice
from mightytiles.climate.surface import World
from mightytiles.grid.edges import EDGES_IN

_PERCENT_FROZEN = {0: 100, 1: 22, 2: 5}


def freeze_poles(world: World, dice: Dice) -> None:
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
