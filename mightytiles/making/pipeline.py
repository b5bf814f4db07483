"""From a sketch to a finished map: plan it, draw it, seat the players, balance, and check."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple, cast

from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.making.home_made import how_to_ask_for_the_rest, with_home_made_shown
from mightytiles.making.methods import METHODS
from mightytiles.making.planning import Plan, has_starts, plan_for
from mightytiles.making.request import Attempt
from mightytiles.making.sea import sea_flaws
from mightytiles.model.layout import Layout
from mightytiles.rules.checker import passed, refuse_broken_frame
from mightytiles.rules.fairness import Unfairness, fairness_of, indexes_of
from mightytiles.rules.report import Report
from mightytiles.rules.survey import Survey, survey_of
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.search.pile import borrowed_cells, unlimited
from mightytiles.search.rivers import is_soaked, river_flaws
from mightytiles.search.shore import with_shore
from mightytiles.search.specials import rationed
from mightytiles.seating.balance import balanced, loose_among
from mightytiles.seating.capitals import new_capitals
from mightytiles.seating.seats import seat_where_it_stands, seated, seating_for
from mightytiles.words import counted

_REDRAWS_WITH_PLAYERS, _REDRAWS, _DRAWS_A_PLAN = 90, 24, 15
_MOST_CELLS_TO_REDRAW = 200


class _Flaws(NamedTuple):
    """In the order that they matter."""

    starts: Unfairness  # but for the mine sites
    seas: int = 0
    shallow_rivers: int = 0
    mines: int = 0
    too_wet: int = 0


class _Drawn(NamedTuple):
    flaws: _Flaws
    layout: Layout
    journal: Journal


def make_map(sketch: Layout, attempt: Attempt, percent_a_draw: int = 100) -> tuple[Layout, Report]:
    refuse_broken_frame(sketch)
    usable = sketch.inventory.without(attempt.without)
    if not usable.stacks:
        usable = unlimited(sketch.faces.values(), usable)
    working = sketch if usable is sketch.inventory else sketch.changed(inventory=usable)
    if not attempt.request.balance:  # the land is made as if nobody were waiting for a seat
        working = working.changed(players=tuple(p for p in sketch.players if p.capital))
        attempt = replace(attempt, may_shape=False)
    _, layout, journal = _with_few_specials(working, attempt, percent_a_draw)
    if len(layout.players) < len(sketch.players):
        layout = layout.changed(players=sketch.players)
        layout = seat_where_it_stands(layout, attempt.dice, attempt.budget.part(50))
    attempt.journal.adopt(journal)
    opened = layout.faces.keys() - sketch.decided.keys()
    if sketch.inventory.stacks:
        layout = layout.with_tiles(touched=opened)
    if layout.inventory is not usable:
        layout = layout.changed(inventory=usable)
    if sketch.inventory.stacks and 2 * len(opened) > len(layout.faces):
        if attempt.request.is_arranged:
            layout = with_home_made_shown(layout, opened, attempt)
        attempt.journal.notices += how_to_ask_for_the_rest(layout)
    if usable is not sketch.inventory:
        layout = layout.changed(inventory=sketch.inventory)
    return layout, passed(layout)


def _with_few_specials(sketch: Layout, attempt: Attempt, percent_a_draw: int) -> _Drawn:
    """More of them come in only where the other tiles make no legal map."""
    size, picks = len(sketch.faces) - len(borrowed_cells(sketch)), sketch.supply.picks
    few = rationed(sketch.inventory, size, sketch.decided, picks, attempt.require)
    if few != sketch.inventory:
        with suppress(ImpossibleError, GaveUpError):
            return _Maker(sketch.changed(inventory=few), attempt.within(75), percent_a_draw).best()
    return _Maker(sketch, attempt, percent_a_draw).best()


class _Maker:
    """Redraws the map until nothing is wrong with it, and failing that, keeps the best."""

    def __init__(self, sketch: Layout, attempt: Attempt, percent_a_draw: int) -> None:
        self.sketch, self.attempt, self.percent_a_draw = sketch, attempt, percent_a_draw
        self.method, self.is_arranged = METHODS[attempt.request.method], attempt.request.is_arranged
        # Imported on demand, as the usual command shouldn't wait for the other methods.
        module = import_module(f"mightytiles.making.{self.method.module}")
        self.make = cast(Callable[[Layout, Attempt], Layout], module.make)
        self.is_soaked = is_soaked(sketch)
        self.survey: Survey | None = None
        self.plan = Plan(sketch, [], Unfairness())

    def best(self) -> _Drawn:
        sketch, budget, best, failure = self.sketch, self.attempt.budget, None, GaveUpError()
        draws = _REDRAWS_WITH_PLAYERS if sketch.players else _REDRAWS
        for number in range(draws if len(sketch.faces) <= _MOST_CELLS_TO_REDRAW else 1):
            journal = self.attempt.journal.scratch()
            if number:
                journal.explain(f"Redrawn {counted(number, 'time')}, for a better map.")
            if number % _DRAWS_A_PLAN == 0:
                self._plan(is_first=not number)
            try:
                layout = self._shored(self._draw(journal))
            except GaveUpError as error:
                failure = error
                break
            if best and not budget.left:
                break  # its rivers may have been cut short
            try:
                drawn = self._finished(layout, journal, best)
            except GaveUpError as error:
                failure = error
            else:
                best = drawn if not best or drawn.flaws < best.flaws else best
            if not budget.left or (best and self._is_enough(best.flaws)):
                break
        if not best:
            raise failure
        return best

    def _is_enough(self, flaws: _Flaws) -> bool:
        """No drawing can be fairer than its plan, and some maps are not ours to redraw."""
        at_best = _Flaws(self.plan.unfairness._replace(mines=0))
        return flaws <= at_best or not (self.is_arranged and self.sketch.undecided)

    def _plan(self, is_first: bool) -> None:
        """Unless the land is left as it falls, another plan may suit the rivers better."""
        if not self.is_arranged:
            return
        # Gathered sea may leave no room for the capitals, which then go first, on islands.
        for with_sea in dict.fromkeys([self.method.follows_a_plan, False]):
            with suppress(ImpossibleError, GaveUpError):  # the drawing or the seating will say why
                plan = plan_for(self.sketch, self.attempt.within(70 if is_first else 5), with_sea)
                if is_first or plan.unfairness <= self.plan.unfairness:
                    self.plan = plan
                return

    def _draw(self, journal: Journal) -> Layout:
        attempt = replace(self.attempt.within(self.percent_a_draw), journal=journal)
        make, (sketch, capitals, _) = self.make, self.plan
        planned = seated(sketch, capitals) if capitals else sketch
        if planned.faces == self.sketch.faces:
            return make(planned, attempt).changed(players=sketch.players)
        with suppress(ImpossibleError, GaveUpError):
            return make(planned, attempt.within(40)).changed(players=sketch.players)
        self.plan = Plan(self.sketch, [], Unfairness())  # only the sketch itself can prove anything
        return make(self.sketch, attempt)

    def _shored(self, layout: Layout) -> Layout:
        if not (self.is_arranged and layout.inventory.has_coasts):
            return layout
        opened = layout.faces.keys() - self.sketch.decided.keys()
        return with_shore(layout, opened, self.attempt.dice, self.attempt.require)

    def _finished(self, layout: Layout, journal: Journal, best: _Drawn | None) -> _Drawn:
        dice, budget = self.attempt.dice, self.attempt.budget
        if len(layout.faces) > _MOST_CELLS_TO_REDRAW and not layout.players:
            return _Drawn(_Flaws(Unfairness()), layout, journal)
        budget.spend(2 * len(layout.faces))
        survey = self.survey = survey_of(layout, self.survey)
        shallow, too_wet = river_flaws(survey.depth, indexes_of(layout, ["river"]))
        too_wet *= not self.is_soaked
        flaws, seas = Unfairness(), sea_flaws(layout)

        def in_order(flaws: Unfairness) -> _Flaws:
            return _Flaws(flaws._replace(mines=0), seas, shallow, flaws.mines, too_wet)

        if has_starts(layout) and self.attempt.request.balance:
            movable = layout.faces.keys() - self.sketch.decided.keys() if self.is_arranged else ()
            seating = seating_for(layout, survey, loose := loose_among(layout, movable))
            # Capitals that were planned need only a nudge, unless the land has changed under them.
            planned = self.plan.capitals and survey_of(self.plan.sketch, survey)
            as_planned = planned and planned.is_land == survey.is_land
            steps = (
                Budget(len(layout.faces) * 3, budget)
                if as_planned
                else budget.part(8 if self.is_arranged else 50)
            )
            flaws, _, capitals = new_capitals(seating, dice, steps, self.plan.capitals)
            layout = seated(layout, capitals)
            if not best or in_order(flaws) < best.flaws:
                budget.spend(3 * len(layout.faces))
                layout = balanced(layout, loose, survey, capitals, journal)
                fairness = fairness_of(layout, survey)
                flaws = fairness.unfairness if fairness else flaws
        return _Drawn(in_order(flaws), layout, journal)
