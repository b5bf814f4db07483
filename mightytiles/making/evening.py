"""Even out the players' land, by adding tiles at the rim beside whoever has least."""

from collections.abc import Callable

from mightytiles.grid.cells import Cell, neighbours
from mightytiles.grid.outlines import joins_in_one_stretch
from mightytiles.making.request import Attempt
from mightytiles.model.layout import Layout
from mightytiles.rules.fairness import Fairness
from mightytiles.tiles.face import UNDECIDED

_MOST_CELLS, _PLACES_TO_TRY = 400, 6


def evened_out(
    layout: Layout, most: int, may_take: Callable[[Cell], bool], attempt: Attempt
) -> Layout:
    """With the fewest open cells, up to `most`, that leave the land most nearly even."""
    if len(layout.faces) > _MOST_CELLS:
        return layout
    players = layout.seated
    best = now = Fairness(layout, players, None)
    for _ in range(most):
        if not (now.unfairness.land and attempt.budget.left):
            break
        for cell in _places(now, may_take, attempt)[:_PLACES_TO_TRY]:
            attempt.budget.spend(2 * len(layout.faces))
            faces = {**now.layout.faces, cell: UNDECIDED}
            trial = Fairness(layout.changed(faces=faces), players, None)
            if trial.unfairness.depth <= now.unfairness.depth:  # it may bury a capital
                now = trial
                break
        else:
            break
        best = now if now.unfairness.land < best.unfairness.land else best
    return best.layout


def _places(fairness: Fairness, may_take: Callable[[Cell], bool], attempt: Attempt) -> list[Cell]:
    """Those that would go to a player who is well behind: the poorest, then the snuggest, first."""
    board, land, ranks = fairness.layout.board, [start.land for start in fairness.starts], {}
    walks = [fairness.survey.steps_from(capital) for capital in fairness.capitals]
    shore = {other for cell in board.cells for other in neighbours(cell)} - board.index_of.keys()
    for cell in attempt.dice.shuffled(sorted(filter(may_take, shore))):
        beside = [board.index_of[other] for other in neighbours(cell) if other in board.index_of]
        steps = [min(walk[index] for index in beside) for walk in walks]
        richest = max(share for share, step in zip(land, steps, strict=True) if step == min(steps))
        if beside[1:] and richest <= max(land) - 1 and joins_in_one_stretch(cell, board.index_of):
            ranks[cell] = richest, -len(beside)
    return sorted(ranks, key=ranks.__getitem__)
