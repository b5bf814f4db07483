"""For a map crowded with rivers: lift a few, lay others, and keep the change if it is no worse.

The dice start the whole map again when its last river won't fit, and so rarely finish one.
"""

from mightytiles.chance import Dice
from mightytiles.methods.budget import Budget
from mightytiles.methods.course import Course, Move
from mightytiles.methods.dice_guide import DiceGuide
from mightytiles.methods.search import Outcome, search

_MOVES_A_RIVER, _MOST_LIFTED, _ROUNDS_TO_A_SETBACK = 30, 3, 12

River = list[Move]


def pack(course: Course, starts: int | None, dice: Dice, budget: Budget) -> bool:
    """Add rivers to a closed course until it owes no tiles: just `starts` of them, if given."""
    base, guide = course.mark(), DiceGuide(dice, linger=True)
    best, least = list[River](), None
    while budget.left:
        kept = list(best)
        for _ in range(min(1 + dice.below(_MOST_LIFTED), len(kept))):
            kept.pop(dice.below(len(kept)))
        budget.spend(3 + sum(map(len, kept)))
        rivers = [river for river in kept if _relaid(course, river)]
        while course.rivers_owed() if starts is None else len(rivers) < starts:
            guide.starts, laid = course.started + 1, len(course.moves)
            if search(course, guide, budget, _MOVES_A_RIVER) is not Outcome.FOUND:
                break
            rivers.append(course.moves[laid:])
        lack = course.rivers_owed() + (0 if starts is None else starts - len(rivers))
        if not lack:
            return True
        if least is None or lack <= least + (not dice.below(_ROUNDS_TO_A_SETBACK)):
            best, least = rivers, lack
        course.undo(base)
    return False


def _relaid(course: Course, river: River) -> bool:
    """A river that ended in the swamp of a lifted one goes with it."""
    mark = course.mark()
    if all(map(course.apply, river)) and not course.frontier and not course.stranded():
        return True
    course.undo(mark)
    return False
