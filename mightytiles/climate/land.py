"""Pass 1: raise land in chunks."""

from collections.abc import Sequence

from mightytiles.chance import Dice
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import Surface
from mightytiles.grid.board import steps_from


def raise_land(surface: Surface, inland: Sequence[int], climate: Climate, dice: Dice) -> list[int]:
    """Each cell's height. Only `inland` cells rise."""
    heights, allowed = [0] * len(surface), set(inland)
    is_round = climate.coast == "round"
    centres = _continent_centres(surface, inland, dice) if is_round else []
    longest = max(min(64, len(surface) // 16), 1)
    wanted = surface.scaled(320 * (climate.level("land") + 2))
    while wanted > 0:
        start = dice.choice(inland)
        if is_round:
            # A drunkard's walk of this length strays about 6 rows on a world of the usual size.
            start = dice.choice(centres)
            for _ in range(surface.scaled(90)):
                step = dice.choice(surface.around[start])
                start = step if step in allowed else start
        marked = chunk(surface, start, 1 + dice.below(longest), is_round, allowed, dice)
        for index in marked:
            heights[index] += 1
        wanted -= len(marked)
    return heights


def chunk(
    surface: Surface, index: int, steps: int, wide: bool, allowed: set[int], dice: Dice
) -> list[int]:
    """The cells marked by a brush that runs along short lines."""
    marked: dict[int, None] = {}
    while steps > 0:
        edge = dice.below(6)
        for _ in range(min(1 + dice.below(3), steps)):
            steps -= 1
            around = surface.around[index]
            marked |= dict.fromkeys((index, *(around if wide else around[1:3])))
            if around[edge] not in allowed:
                break
            index, edge = around[edge], surface.onward(index, around[edge])
    return [index for index in marked if index in allowed]


def _continent_centres(surface: Surface, inland: Sequence[int], dice: Dice) -> list[int]:
    """Two or three cells, away from each other and from the border that would cut them off."""
    border = sorted(set(range(len(surface))) - set(inland))
    places = _nearest_first(surface, border)[-max(len(inland) * 9 // 20, 1) :]
    centres = [dice.choice(places)]
    for _ in range(1 + dice.below(2)):
        by_distance = _nearest_first(surface, centres)
        centres.append(max((dice.choice(places) for _ in range(2)), key=by_distance.index))
    return centres


def _nearest_first(surface: Surface, starts: Sequence[int]) -> list[int]:
    return list(steps_from(starts, lambda index: (o for o in surface.around[index] if o >= 0)))
