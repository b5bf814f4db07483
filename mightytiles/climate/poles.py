"""Pass 6: ice at the poles."""

from mightytiles.chance import Dice
from mightytiles.climate.surface import World
from mightytiles.grid.edges import EDGES_IN

_PERCENT_FROZEN = {0: 100, 1: 22, 2: 5}


def freeze_poles(world: World, dice: Dice) -> None:
    surface = world.surface
    mouths = {
        surface.around[cell][edge]
        for cell, edges in enumerate(world.rivers)
        for edge in EDGES_IN[edges]
    }
    for row, from_pole in zip(surface.rows, surface.from_pole, strict=True):
        for cell in row if from_pole in _PERCENT_FROZEN else ():
            frozen = dice.below(100) < _PERCENT_FROZEN[from_pole]
            if frozen and not world.rivers[cell] and cell not in mouths:
                world.terrains[cell] = "arctic" if dice.below(4) >= 1 + from_pole else "tundra"
