"""Tarjei Aasen's method: rivers first, then 2D6 for the rest. It finishes sketches too."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell
from mightytiles.layout import Layout
from mightytiles.methods.budget import Budget
from mightytiles.methods.course import Course
from mightytiles.methods.fill import fill
from mightytiles.methods.journal import Journal
from mightytiles.methods.kit import kits_for
from mightytiles.methods.pins import (
    pinned_course,
    with_allowed_ends_stopped,
    with_classes_made_exact,
)
from mightytiles.methods.recipe import Recipe
from mightytiles.methods.rivers import lay_rivers
from mightytiles.tiles.face import UNDECIDED, Face


def make_by_dice(
    sketch: Layout, recipe: Recipe, dice: Dice, budget: Budget, journal: Journal
) -> Layout:
    """Decide every `?`. Tiles on the table stay there if the map can be made without them."""
    laid = {
        cell: stack
        for cell, stack in sketch.picks.items()
        if sketch.faces.get(cell, UNDECIDED) != UNDECIDED
    }
    if laid:
        with suppress(ImpossibleError, GaveUpError):
            return _make(sketch, recipe, laid, dice, budget.part(60), journal)
    try:
        return _make(sketch, recipe, {}, dice, budget, journal)
    except ImpossibleError as error:
        # The search doesn't lean on `allow` in open cells, nor on a typed class to meet --require.
        # Where either could matter, it has proved nothing, unless the pins fail by themselves.
        exact = with_classes_made_exact(sketch, recipe.require)
        unexplored = any(
            code in ("river-dead-end", "river-loop") or (code.startswith("river-") and cell)
            for code, cell in sketch.allow
        )
        if exact.faces == sketch.faces and not unexplored:
            raise
        _courses(sketch, (), {})
        with suppress(ImpossibleError):
            return _make(with_allowed_ends_stopped(exact), recipe, {}, dice, budget, journal)
        raise GaveUpError(f"{error}\nThat is not proved: there may be a way.") from None


def _courses(sketch: Layout, require: Sequence[Face], locked: Mapping[Cell, int]) -> list[Course]:
    courses, refusals = [], []
    for kit in kits_for(sketch):
        try:
            courses.append(pinned_course(sketch, kit, require, locked))
        except ImpossibleError as error:
            refusals.append(error)
    if not courses:
        raise refusals[0]
    return courses


def _make(
    sketch: Layout,
    recipe: Recipe,
    locked: Mapping[Cell, int],
    dice: Dice,
    budget: Budget,
    journal: Journal,
) -> Layout:
    budget.spend(4 * len(sketch.faces))  # for the pins and the fill
    courses = _courses(sketch, recipe.require, locked)
    draft = journal.draft()
    course = lay_rivers(sketch, courses, recipe.rivers, recipe.river_roll, dice, budget, draft)
    faces = fill(sketch, course, recipe.sweep, dice, draft)
    journal.adopt(draft)
    return sketch.with_faces(dict(zip(sketch.board.cells, faces, strict=True)))
