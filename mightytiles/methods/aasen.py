"""Tarjei Aasen's method: rivers first, then 2D6 for the rest. It finishes sketches too."""

from collections.abc import Mapping
from contextlib import suppress

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell
from mightytiles.layout import Layout
from mightytiles.methods.fill import fill
from mightytiles.methods.journal import Journal
from mightytiles.methods.kit import kits_for
from mightytiles.methods.pins import pinned_course, with_allowed_ends_stopped
from mightytiles.methods.recipe import Recipe
from mightytiles.methods.rivers import lay_rivers
from mightytiles.tiles.face import UNDECIDED


def make_by_dice(sketch: Layout, recipe: Recipe, dice: Dice, journal: Journal) -> Layout:
    """Decide every `?`. Tiles on the table stay there if the map can be made without them."""
    laid = {
        cell: stack
        for cell, stack in sketch.picks.items()
        if sketch.faces.get(cell, UNDECIDED) != UNDECIDED
    }
    if laid:
        with suppress(ImpossibleError, GaveUpError):
            return _make(sketch, recipe, laid, dice, journal)
    try:
        return _make(sketch, recipe, {}, dice, journal)
    except ImpossibleError as error:
        if not any(code.startswith("river-") for code, _ in sketch.allow):
            raise
        # The search doesn't try every use of what the layout allows, so it has proved nothing.
        with suppress(ImpossibleError):
            return _make(with_allowed_ends_stopped(sketch), recipe, {}, dice, journal)
        raise GaveUpError(f"{error}\nA way that leans on `allow` may still exist.") from None


def _make(
    sketch: Layout, recipe: Recipe, locked: Mapping[Cell, int], dice: Dice, journal: Journal
) -> Layout:
    courses, refusals = [], []
    for kit in kits_for(sketch):
        try:
            courses.append(pinned_course(sketch, kit, recipe.require, locked))
        except ImpossibleError as error:
            refusals.append(error)
    if not courses:
        raise refusals[0]
    draft = journal.draft()
    course = lay_rivers(sketch, courses, recipe.rivers, recipe.river_roll, dice, draft)
    faces = fill(sketch, course, recipe.sweep, dice, draft)
    journal.adopt(draft)
    return sketch.with_faces(dict(zip(sketch.board.cells, faces, strict=True)))
