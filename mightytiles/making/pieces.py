"""A piece of a larger map for some players: the fairest of a few, with its tiles balanced."""

from collections.abc import Iterator

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import neighbours
from mightytiles.grid.outlines import Shape
from mightytiles.messages import Notices
from mightytiles.model.layout import Layout
from mightytiles.model.players import LEAST_TILES_A_PLAYER
from mightytiles.repairing.stocking import fit_terrains
from mightytiles.repairing.window import cut_out, cut_window
from mightytiles.rules.fairness import Fairness
from mightytiles.rules.survey import survey_of
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.seating.balance import balanced, loose_among
from mightytiles.seating.capitals import new_capitals
from mightytiles.seating.seats import seated, seating_for
from mightytiles.seating.shaping import shaped

_MIDDLE, _SHAPES = (0, 0), 3
_MOST_PERCENT = 86  # of the whole; an outline needs some room to be shaped in


def fair_piece(
    whole: Layout, shape: Shape, may_shape: bool, dice: Dice, notices: Notices
) -> Layout:
    """With an inventory it is fitted, and its tiles may be swapped. Otherwise the ground stays."""
    budget, found, failure = Budget.for_cells(shape.size, times=3), [], None
    for piece, start in _pieces(whole, shape, may_shape and bool(whole.players), dice, budget):
        said = Notices()
        try:
            if piece.inventory.stacks:
                piece = fit_terrains(piece, budget.part(35), said)
            if not piece.players:
                notices += said
                return piece
            piece = _seated(piece, start, dice, budget.part(8))
        except (GaveUpError, ImpossibleError) as error:
            failure = failure or error
            continue
        flaws = Fairness(piece, piece.players, None).unfairness
        found.append((flaws, piece, said))
        # Mine sites that can't be moved are no reason to leave the middle.
        if not any(flaws if piece.inventory.stacks else flaws._replace(mines=0)) or not budget.left:
            break
    if not found:
        raise failure or GaveUpError()
    _, piece, said = min(found, key=lambda each: each[0])
    notices += said
    return piece


def _pieces(
    whole: Layout, shape: Shape, may_shape: bool, dice: Dice, budget: Budget
) -> Iterator[tuple[Layout, list[int]]]:
    """The middle; then outlines shaped to the players, and the same shape a step aside.

    Each comes with the capitals that it was shaped round.
    """
    yield cut_window(whole, _MIDDLE, shape, dice), []
    players = len(whole.players)
    size = min(shape.size, len(whole.faces) * _MOST_PERCENT // 100)
    for _ in range(_SHAPES if may_shape and size >= LEAST_TILES_A_PLAYER * players else 0):
        land, capitals = shaped(size, players, dice, budget.part(30), whole.faces)
        yield cut_out(whole, set(land)), [land.index(capital) for capital in capitals]
        size -= size // 20
    for centre in neighbours(_MIDDLE) if may_shape and shape.size < len(whole.faces) else ():
        yield cut_window(whole, centre, shape, dice), []


def _seated(piece: Layout, start: list[int], dice: Dice, budget: Budget) -> Layout:
    survey = survey_of(piece)
    loose = loose_among(piece, piece.faces if piece.inventory.stacks else ())
    capitals = new_capitals(seating_for(piece, survey, loose), dice, budget, start).capitals
    return balanced(seated(piece, capitals), loose, survey, capitals, Journal()).with_tiles()
