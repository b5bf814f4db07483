"""Choose capitals that share the land evenly."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from mightytiles.chance import Dice
from mightytiles.grid.board import Board
from mightytiles.grid.cells import distance
from mightytiles.rules.fairness import Surveyor
from mightytiles.search.budget import Budget

IDEAL_GAP, LEAST_GAP = 3, 2
LAND_SPREAD, MINE_SPREAD = Fraction(3, 2), Fraction(1)  # what counts as fair
_STEPS_A_CAPITAL = 150
_SLACK = 10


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
    budget: Budget


def choose_capitals(seating: Seating, dice: Dice, earlier: Sequence[int] = ()) -> list[int]:
    """The fixed capitals, then the new ones: the best that a walk among seatings finds.

    `earlier` is the best seating on another map of the same outline. Fair ones are rare with
    many players, so the walk goes on from there.
    """
    board, eligible, first = seating.board, set(seating.eligible), len(seating.fixed)
    reusable = earlier and eligible.issuperset(earlier[first:])
    capitals = best = list(earlier) if reusable else _spread_out(seating, dice)
    score = best_score = _score(seating, capitals)
    # Accepting slightly worse seatings gets the walk out of dead ends.
    slack = _SLACK * (len(capitals) * seating.surveyor.whole) ** 2
    for _ in range(_STEPS_A_CAPITAL * seating.newcomers // (1 + len(board) // 1000)):
        if best_score.good or not seating.budget.left:
            break
        seating.budget.spend(1)
        mover = first + dice.below(seating.newcomers)
        cell = capitals[mover]
        for _ in range(1 + dice.below(2 + len(board) // 150)):
            cell = dice.choice(board.touching[cell] or [cell])
        if cell not in eligible or cell in capitals:
            continue
        others = [*capitals[:mover], *capitals[mover + 1 :]]
        if _crowding(board, cell, others) > _crowding(board, capitals[mover], others):
            continue
        trial = [*others[:mover], cell, *others[mover:]]
        its = _score(seating, trial)
        leeway = int(slack * dice.fraction() * dice.fraction())
        if its.crowding < score.crowding or its.unevenness <= score.unevenness + leeway:
            capitals, score = trial, its
        if its < best_score:
            best, best_score = trial, its
    return best


def fairest_seat(seating: Seating) -> list[int]:
    """For one newcomer, every cell can simply be tried."""
    trials = ([*seating.fixed, cell] for cell in seating.eligible)
    return min(trials, key=lambda capitals: _score(seating, capitals))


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


def _crowding(board: Board, cell: int, others: Sequence[int]) -> int:
    gaps = [distance(board.cells[cell], board.cells[other]) for other in others]
    return sum([1 if gap >= LEAST_GAP else 100 for gap in gaps if gap < IDEAL_GAP])


class _Score(NamedTuple):
    """Lower is better."""

    crowding: int
    land_excess: int  # over the fair spread
    site_excess: int
    unevenness: int  # a smoother measure of both, for the walk to follow

    @property
    def good(self) -> bool:
        return not (self.crowding or self.land_excess or self.site_excess)


def _score(seating: Seating, capitals: Sequence[int]) -> _Score:
    surveyor, players, whole = seating.surveyor, len(capitals), seating.surveyor.whole
    seating.budget.spend(1 + players * (players + 12) // 30)
    land, sites = surveyor.shares(surveyor.claims(capitals), seating.land, seating.rooted_sites)
    all_land, all_sites = sum(land), sum(sites) + seating.loose_sites * whole
    # Loose sites can make up for a lack, but nothing takes a river from whoever has too much.
    surplus = [max(players * share - all_sites, 0) for share in sites]
    site_excess = 2 * max(surplus) - players * whole
    if not seating.loose_sites:
        site_excess = max(sites) - min(sites) - whole
    return _Score(
        sum([_crowding(seating.board, capitals[n], capitals[:n]) for n in range(1, players)]),
        max((max(land) - min(land)) * LAND_SPREAD.denominator - whole * LAND_SPREAD.numerator, 0),
        max(site_excess, 0),
        sum([(players * share - all_land) ** 2 for share in land])
        + sum([extra * extra for extra in surplus]),
    )
