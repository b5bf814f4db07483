"""The one river search: depth first, within a budget of steps.

The course holds the pins, the open ends and the rules. A guide holds the preference among moves.
The budget counts steps, not seconds, so that a seed means the same on every machine.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Protocol

from mightytiles.methods.course import Course, Mark, Move


class Outcome(Enum):
    FOUND = "found"
    EXHAUSTED = "every move that the guide offers fails"
    GAVE_UP = "gave up"


class Guide(Protocol):
    def moves(self, course: Course) -> Iterable[Move] | None:
        """The ways to go on, best first, or None when the course is finished.

        A lazy result is always resumed with the course as it was at this call.
        """


def search(course: Course, guide: Guide, steps: int, patience: int | None = None) -> Outcome:
    """Unless something is found, the course is left as it was.

    With `patience`, it also gives up after that many steps without getting any further.
    """
    start, deepest, last_step = course.mark(), 0, 0
    choices: list[tuple[Mark, Iterator[Move]]] = []
    while (moves := guide.moves(course)) is not None:
        choices.append((course.mark(), iter(moves)))
        if patience and len(choices) > deepest:
            deepest, last_step = len(choices), max(steps - patience, 0)
        while True:
            if not choices or steps <= last_step:
                course.undo(start)
                return Outcome.GAVE_UP if choices else Outcome.EXHAUSTED
            mark, untried = choices[-1]
            course.undo(mark)
            move = next(untried, None)
            if move is None:
                choices.pop()
                continue
            steps -= 1
            if course.apply(move):
                break
    return Outcome.FOUND
