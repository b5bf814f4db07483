"""From a sketch to a finished map: make it, seat the players, balance, and check."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from importlib import import_module

from mightytiles.errors import GaveUpError
from mightytiles.grid.cells import Cell
from mightytiles.making.methods import METHODS
from mightytiles.making.request import Attempt
from mightytiles.model.layout import Layout
from mightytiles.rules.checker import passed, refuse_broken_frame
from mightytiles.rules.fairness import fairness_of
from mightytiles.rules.report import Report
from mightytiles.search.journal import Journal
from mightytiles.search.pile import unlimited
from mightytiles.seating.balance import seat_players
from mightytiles.seating.capitals import IDEAL_GAP, LAND_SPREAD, MINE_SPREAD
from mightytiles.words import counted

_REDRAWS, _MOST_CELLS_TO_REDRAW = 20, 200


def make_map(sketch: Layout, attempt: Attempt, percent_a_draw: int = 100) -> tuple[Layout, Report]:
    refuse_broken_frame(sketch)
    usable = sketch.inventory.without(attempt.without)
    if not usable.stacks:
        usable = unlimited(sketch.faces.values(), usable)
    working = sketch if usable is sketch.inventory else sketch.changed(inventory=usable)
    opened, request = sketch.undecided, attempt.request
    # Imported on demand, as the usual command shouldn't wait for the other methods.
    method = import_module(f"mightytiles.making.{METHODS[request.method].module}")

    def draw(journal: Journal) -> Layout:
        drawn: Layout = method.make(
            working, replace(attempt.within(percent_a_draw), journal=journal)
        )
        return drawn

    if any(player.capital is None or player.capital in sketch.faces for player in sketch.players):
        balances = request.balance and request.fill != "sweep"
        layout = _fairest(draw, len(sketch.faces), opened if balances else [], attempt)
    else:
        layout = draw(attempt.journal)
    if sketch.inventory.stacks:
        layout = layout.with_tiles(touched=set(opened))
    if usable is not sketch.inventory:
        layout = layout.changed(inventory=sketch.inventory)
    return layout, passed(layout)


def _fairest(
    draw: Callable[[Journal], Layout], size: int, movable: list[Cell], attempt: Attempt
) -> Layout:
    """Redraw the map until its starts are fair, and failing that, keep the best."""
    best: tuple[tuple[int, Fraction, Fraction], Layout, Journal] | None = None
    failure, dice, budget, journal = GaveUpError(), attempt.dice, attempt.budget, attempt.journal
    for redraws in range(_REDRAWS if size <= _MOST_CELLS_TO_REDRAW else 1):
        if redraws and not budget.left:
            break
        scratch = journal.scratch()
        if redraws:
            scratch.explain(f"Redrawn {counted(redraws, 'time')}, for a fairer map.")
        try:
            layout = draw(scratch)
        except GaveUpError as error:
            failure = error
            break
        if best and not budget.left:
            break  # its rivers may have been cut short
        try:
            layout = seat_players(layout, movable, dice, budget, scratch, best[1] if best else None)
        except GaveUpError as error:
            failure = error
            continue
        unfairness = _unfairness(layout)
        if best is None or unfairness < best[0]:
            best = unfairness, layout, scratch
        if not movable or not any(unfairness):
            break
    if best is None:
        raise failure
    journal.adopt(best[2])
    return best[1]


def _unfairness(layout: Layout) -> tuple[int, Fraction, Fraction]:
    fairness = fairness_of(layout)
    assert fairness is not None
    crowded = max(IDEAL_GAP - (fairness.closest or IDEAL_GAP), 0)
    land = max(fairness.land_spread - LAND_SPREAD, Fraction(0))
    return crowded, land, max(fairness.mine_spread - MINE_SPREAD, Fraction(0))
