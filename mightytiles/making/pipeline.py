"""From a sketch to a finished map: plan it, draw it, seat the players, balance, and check."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple, cast

from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell
from mightytiles.making.home_made import (
    how_to_ask_for_the_rest,
    with_home_made_shown,
    with_specials_spread,
)
from mightytiles.making.methods import METHODS
from mightytiles.making.planning import Plan, has_starts, plan_for
from mightytiles.making.request import Attempt
from mightytiles.making.sea import sea_flaws
from mightytiles.making.wanting import (
    least_of_each,
    rooted_by,
    steered_to_wants,
    tally_unmet,
    wanted_sea,
)
from mightytiles.model.layout import Layout
from mightytiles.rules.checker import passed, refuse_broken_frame
from mightytiles.rules.fairness import Unfairness, fairness_of, indexes_of
from mightytiles.rules.report import Report
from mightytiles.rules.survey import Survey, survey_of
from mightytiles.rules.wants.judging import unmet
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.search.pile import borrowed_cells
from mightytiles.search.rivers import is_soaked, river_flaws
from mightytiles.search.specials import rationed
from mightytiles.seating.balance import balanced, loose_among
from mightytiles.seating.capitals import new_capitals
from mightytiles.seating.seats import seat_where_it_stands, seated, seating_for
from mightytiles.tiles.plenty import unlimited
from mightytiles.words import counted

_REDRAWS_WITH_PLAYERS, _REDRAWS, _DRAWS_A_PLAN = 90, 24, 15
_STEERED_DRAWS, _DRAWS_TO_STEER_FROM = 2, 5
_MOST_CELLS_TO_REDRAW = 200


class _Flaws(NamedTuple):
    """In the order that they matter."""

    wants: int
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
    opened = layout.faces.keys() - sketch.decided.keys()
    if len(layout.players) < len(sketch.players):
        layout = layout.changed(players=sketch.players)
        layout = seat_where_it_stands(layout, attempt.dice, attempt.budget.part(50))
        layout = steered_to_wants(layout, opened, attempt, journal) if attempt.wants else layout
    journal.notices[:0], journal.on_rivers = journal.on_rivers, []
    attempt.journal.adopt(journal)
    if attempt.request.is_arranged:
        layout = with_specials_spread(layout, opened, attempt)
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
    asked = least_of_each(sketch, attempt.wants) if attempt.wants else {}
    few = rationed(sketch.inventory, size, sketch.decided, picks, asked)
    found = []
    if few != sketch.inventory:
        with suppress(ImpossibleError, GaveUpError):
            found.append(
                _Maker(sketch.changed(inventory=few), attempt.within(75), percent_a_draw).best()
            )
    if not found or (found[0].flaws.wants and attempt.budget.left):
        with suppress(*(ImpossibleError, GaveUpError) * len(found)):
            found.append(_Maker(sketch, attempt, percent_a_draw).best())
    return min(found, key=lambda drawn: drawn.flaws.wants)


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
        for number in range(_REDRAWS_WITH_PLAYERS if self.attempt.wants else draws):
            journal = self.attempt.journal.scratch()
            if number:
                journal.explain(f"Redrawn {counted(number, 'time')}, for a better map.")
            if number % _DRAWS_A_PLAN == 0:
                self._plan(is_first=not number)
            try:
                layout = self._shored(self._steered(self._most_even_draw(journal), journal))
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
            if not budget.left or (best and self._is_enough(best.flaws, number + 1, draws)):
                break
        if not best:
            raise failure
        return best

    def _is_enough(self, flaws: _Flaws, drawn: int, most: int) -> bool:
        """No drawing can be fairer than its plan, and some maps are not ours to redraw."""
        sketch = self.sketch
        if flaws.wants and sketch.undecided:
            return False
        budget = self.attempt.budget
        if sketch.brief.wants and (not sketch.players or budget.spent > budget.left):
            most = _STEERED_DRAWS  # each costs more, so fewer are made for looks
        is_ours = (
            self.is_arranged and sketch.undecided and len(sketch.faces) <= _MOST_CELLS_TO_REDRAW
        )
        return (
            flaws <= _Flaws(0, self.plan.unfairness._replace(mines=0))
            or drawn >= most
            or not is_ours
        )

    def _plan(self, is_first: bool) -> None:
        """Unless the land is left as it falls, another plan may suit the rivers better."""
        if not self.is_arranged:
            return
        # Gathered sea may leave no room for the capitals, which then go first, on islands.
        has_sea = self.method.follows_a_plan or wanted_sea(self.sketch, self.attempt).least > 0
        for with_sea in dict.fromkeys([has_sea, False]):
            with suppress(ImpossibleError, GaveUpError):  # the drawing or the seating will say why
                plan = plan_for(self.sketch, self.attempt.within(70 if is_first else 5), with_sea)
                if is_first or plan.unfairness <= self.plan.unfairness:
                    self.plan = plan
                return

    def _most_even_draw(self, journal: Journal) -> Layout:
        """Steering costs more than drawing, so it starts from rivers that are shared well."""
        if not (self.sketch.brief.wants and self.plan.capitals and self.method.follows_a_plan):
            return self._draw(journal)
        found = []
        for _ in range(_DRAWS_TO_STEER_FROM):
            layout = self._draw(scratch := journal.scratch())
            if not self.plan.capitals:
                found.append((0, layout, scratch))
                break
            self.survey = survey_of(layout, self.survey)
            seating = seating_for(layout, self.survey, loose_among(layout, self._opened(layout)))
            seats = seating.rated(self.plan.capitals, self.attempt.budget)
            found.append((seats.unfairness.mines, layout, scratch))
            if not seats.unfairness.mines or not self.attempt.budget.left:
                break
        _, layout, scratch = min(found, key=lambda each: each[0])
        journal.adopt(scratch)
        return layout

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

    def _opened(self, layout: Layout) -> set[Cell]:
        return layout.faces.keys() - self.sketch.decided.keys()

    def _steered(self, layout: Layout, journal: Journal) -> Layout:
        if not self.attempt.wants:
            return layout
        planned = seated(layout, self.plan.capitals) if self.plan.capitals else layout
        steered = steered_to_wants(planned, self._opened(layout), self.attempt, journal)
        return steered.changed(players=layout.players)

    def _shored(self, layout: Layout) -> Layout:
        if not (self.is_arranged and layout.inventory.has_coasts):
            return layout
        from mightytiles.search.shore import with_shore  # few maps need it

        planned = seated(layout, self.plan.capitals) if self.plan.capitals else layout
        shored = with_shore(planned, self._opened(layout), self.attempt.dice, self.attempt.wants)
        return shored.changed(players=layout.players)

    def _finished(self, layout: Layout, journal: Journal, best: _Drawn | None) -> _Drawn:
        dice, budget = self.attempt.dice, self.attempt.budget
        if len(layout.faces) > _MOST_CELLS_TO_REDRAW and not layout.players:
            return _Drawn(_Flaws(tally_unmet(layout, self.attempt), Unfairness()), layout, journal)
        budget.spend(2 * len(layout.faces))
        survey = self.survey = survey_of(layout, self.survey)
        shallow, too_wet = river_flaws(survey.depth, indexes_of(layout, ["river"]))
        too_wet *= not self.is_soaked
        flaws, seas = Unfairness(), sea_flaws(layout)

        def in_order(flaws: Unfairness) -> _Flaws:
            return _Flaws(0, flaws._replace(mines=0), seas, shallow, flaws.mines, too_wet)

        if has_starts(layout) and self.attempt.request.balance:
            loose = loose_among(layout, self._opened(layout) if self.is_arranged else ())
            seating, steps = seating_for(layout, survey, loose), self._steps_to_seat(survey)
            flaws, _, capitals = new_capitals(seating, dice, steps, self.plan.capitals)
            layout = seated(layout, capitals)
            if not best or in_order(flaws) < best.flaws:
                budget.spend(3 * len(layout.faces))
                layout = self._balanced(layout, loose, survey, capitals, journal)
                fairness = fairness_of(layout, survey)
                flaws = fairness.unfairness if fairness else flaws
        return _Drawn(
            in_order(flaws)._replace(wants=tally_unmet(layout, self.attempt)), layout, journal
        )

    def _balanced(
        self,
        layout: Layout,
        loose: list[int],
        survey: Survey,
        capitals: list[int],
        journal: Journal,
    ) -> Layout:
        """Tiles that a want is about are swapped too, if that happens to leave it met."""
        wants, scratch = self.attempt.wants, journal.scratch()
        freely = balanced(layout, loose, survey, capitals, scratch)
        if not wants or not unmet(freely, wants):
            journal.adopt(scratch)
            return freely
        layout = balanced(
            layout, sorted(set(loose) - rooted_by(layout, wants)), survey, capitals, journal
        )
        return steered_to_wants(layout, self._opened(layout), self.attempt, journal)

    def _steps_to_seat(self, survey: Survey) -> Budget:
        """Capitals that were planned need only a nudge, unless the land has changed under them."""
        budget = self.attempt.budget
        planned = self.plan.capitals and survey_of(self.plan.sketch, survey)
        if not (planned and planned.is_land == survey.is_land):
            return budget.part(8 if self.is_arranged else 50)
        are_relied_on = any(want.NEEDS_CAPITALS for want in self.attempt.wants)
        return Budget(
            0 if are_relied_on else len(survey.board) * (1 if self.sketch.brief.wants else 3),
            budget,
        )
