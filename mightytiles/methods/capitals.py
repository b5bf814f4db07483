"""Choose capitals that share the land evenly."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from mightytiles.chance import Dice
from mightytiles.grid.board import Board
from mightytiles.grid.cells import distance
from mightytiles.rules.fairness import Surveyor

IDEAL_GAP, LEAST_GAP = 3, 2
_STEPS_A_START = 60  # for each new capital


@dataclass
class Seating:
    """The question: where may the new capitals go, and what is there to share?"""

    board: Board
    surveyor: Surveyor
    fixed: Sequence[int]
    newcomers: int
    eligible: Sequence[int]
    land: int  # sets of cells, as the surveyor takes them
    rooted_sites: int  # mine sites that will stay where they are
    loose_sites: int  # how many more can be moved to whoever lacks them


def choose_capitals(seating: Seating, dice: Dice) -> list[int]:
    """The fixed capitals, then the new ones: the best that a few climbs find."""
    size = len(seating.board)
    starts = 6 if size <= 200 else 2 if size <= 2000 else 1
    best: tuple[tuple[int, int], list[int]] | None = None
    for _ in range(starts):
        capitals = _spread_out(seating, dice)
        score, good = _score(seating, capitals)
        eligible = set(seating.eligible)
        for _ in range(0 if not seating.newcomers else _STEPS_A_START * seating.newcomers):
            if good:
                return capitals
            mover = len(seating.fixed) + dice.below(seating.newcomers)
            cell = capitals[mover]
            for _ in range(1 + dice.below(2 + size // 150)):
                cell = dice.choice(seating.board.touching[cell] or [cell])
            if cell in eligible and cell not in capitals:
                trial = [*capitals[:mover], cell, *capitals[mover + 1 :]]
                if _crowding(seating.board, trial) <= score[0]:
                    its_score, is_good = _score(seating, trial)
                    if its_score <= score:
                        capitals, score, good = trial, its_score, is_good
        if best is None or score < best[0]:
            best = score, capitals
    assert best is not None
    return best[1]


def fairest_seat(seating: Seating) -> list[int]:
    """For one newcomer, every cell can simply be tried."""
    trials = ([*seating.fixed, cell] for cell in seating.eligible)
    return min(trials, key=lambda capitals: _score(seating, capitals)[0])


def seats_apart(board: Board, cells: Sequence[int], number: int) -> list[int] | None:
    """Some cells of which no two touch, or None when it is certain that there are none."""
    if number == 0:
        return []
    for first in range(len(cells) - number + 1):
        rest = [cell for cell in cells[first + 1 :] if cell not in board.touching[cells[first]]]
        if (others := seats_apart(board, rest, number - 1)) is not None:
            return [cells[first], *others]
    return None


def _spread_out(seating: Seating, dice: Dice) -> list[int]:
    """Each new capital is the farthest from the others among a few cells drawn at random."""
    cells, capitals = seating.board.cells, list(seating.fixed)
    for _ in range(seating.newcomers):
        free = [cell for cell in seating.eligible if cell not in capitals]
        capitals.append(
            max(
                (dice.choice(free) for _ in range(10)),
                key=lambda cell: min(
                    (distance(cells[cell], cells[c]) for c in capitals), default=0
                ),
            )
        )
    return capitals


def _crowding(board: Board, capitals: Sequence[int]) -> int:
    gaps = [distance(*pair) for pair in combinations([board.cells[c] for c in capitals], 2)]
    return sum([1 if gap >= LEAST_GAP else 100 for gap in gaps if gap < IDEAL_GAP])


def _score(seating: Seating, capitals: Sequence[int]) -> tuple[tuple[int, int], bool]:
    """How unfair the capitals are, and whether they are fair enough to stop looking."""
    surveyor, players = seating.surveyor, len(capitals)
    claims = surveyor.claims(capitals)
    land, sites = surveyor.shares(claims, seating.land, seating.rooted_sites)
    all_land, all_sites = sum(land), sum(sites) + seating.loose_sites * surveyor.whole
    # Loose sites can make up for a lack, but nothing takes a river away from whoever has too much.
    surplus = [max(players * share - all_sites, 0) for share in sites]
    unevenness = sum([(players * share - all_land) ** 2 for share in land])
    crowding = _crowding(seating.board, capitals)
    good = (
        not crowding
        and max(land) - min(land) <= surveyor.whole
        and 2 * max(surplus) <= players * surveyor.whole
        and (seating.loose_sites > 0 or max(sites) - min(sites) <= surveyor.whole)
    )
    return (crowding, unevenness + sum([extra * extra for extra in surplus])), good
