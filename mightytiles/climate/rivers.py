"""Pass 5: rivers run from hills down to the sea."""

from collections.abc import Sequence
from dataclasses import dataclass

from mightytiles.chance import Dice
from mightytiles.climate.surface import World
from mightytiles.grid.board import OUTSIDE
from mightytiles.grid.edges import OPPOSITE

HEIGHTS = {"mountain": 3, "hills": 2}  # other land is 1
_TRIES = 256


@dataclass(frozen=True)
class RiverPlan:
    count: int
    shortest: int = 5
    rim_is_coast: bool = False


def run_rivers(world: World, plan: RiverPlan, dice: Dice, springs: Sequence[int] = ()) -> int:
    """Returns how many were made. `springs` are cells to raise to hills, instead of using those."""
    starts = springs or [
        index for index, terrain in enumerate(world.terrains) if terrain == "hills"
    ]
    made, tries = 0, max(world.surface.scaled(_TRIES), _TRIES)
    for attempt in range(4 * tries if starts else 0):
        if made == plan.count or (attempt >= tries and 2 * made > plan.count):
            break
        start = dice.choice(starts)
        if not world.rivers[start] and (course := _walk(world, start, plan, dice)):
            made += 1
            world.terrains[start] = "hills"
            for index, edges in course.items():
                world.rivers[index] = edges
                for near in (index, *world.surface.around[index]):
                    if near >= 0 and world.terrains[near] == "woods":
                        world.terrains[near] = "jungle"
    return made


def _walk(world: World, index: int, plan: RiverPlan, dice: Dice) -> dict[int, int] | None:
    """The river edges of each cell from the source to the coast, or None if it never gets there."""
    surface, terrains = world.surface, world.terrains
    course, heading, height = {index: 0}, dice.below(6), HEIGHTS["hills"]
    for _ in range(5 + dice.below(16)):
        around = surface.around[index]
        ahead = [heading, (heading + 1) % 6, (heading - 1) % 6]
        coast = [
            edge
            for edge, other in enumerate(around)
            if (terrains[other] == "sea" if other >= 0 else other == OUTSIDE and plan.rim_is_coast)
        ]
        if coast:
            mouths = [edge for edge in ahead if edge in coast]
            if len(course) < plan.shortest or not mouths:
                return None
            course[index] |= 1 << mouths[0]
            return course
        ways = [
            edge
            for edge in ahead
            if (other := around[edge]) >= 0
            and HEIGHTS.get(terrains[other], 1) <= height
            and not world.rivers[other]
            and other not in course
        ]
        if not ways:
            return None
        edge = dice.choice(ways)
        course[index] |= 1 << edge
        index, heading = around[edge], surface.onward(index, around[edge])
        course[index], height = 1 << OPPOSITE[heading], HEIGHTS.get(terrains[index], 1)
    return None
