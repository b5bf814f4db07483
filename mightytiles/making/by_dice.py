"""Tarjei Aasen's method: rivers first, then 2D6 for the rest. It finishes sketches too."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell
from mightytiles.making.fill import fill
from mightytiles.making.request import Attempt
from mightytiles.model.layout import Layout
from mightytiles.rules.seams import SEAM_CODES
from mightytiles.rules.survey import survey_of
from mightytiles.search.draft import Draft
from mightytiles.search.pile import piles_for
from mightytiles.search.pins import (
    pinned_draft,
    with_allowed_ends_stopped,
    with_classes_made_exact,
)
from mightytiles.search.rivers import LARGE_MAP, lay_rivers
from mightytiles.tiles.face import UNDECIDED, Face


def make(sketch: Layout, attempt: Attempt) -> Layout:
    """Decide every `?`. Tiles on the table stay there if the map can be made without them."""
    laid = {
        cell: stack
        for cell, stack in sketch.supply.picks.items()
        if sketch.faces.get(cell, UNDECIDED) != UNDECIDED
    }
    if laid:
        with suppress(ImpossibleError, GaveUpError):
            return _make(sketch, laid, attempt.within(60))
    try:
        return _make(sketch, {}, attempt)
    except ImpossibleError as error:
        # The search doesn't lean on `allow` in open cells, nor on a typed class as a required face.
        # Where either could matter, it has proved nothing, unless the pins fail by themselves.
        exact = with_classes_made_exact(sketch, attempt.require)
        unexplored = any(
            code in ("river-dead-end", "river-loop", *SEAM_CODES)
            or (code.startswith("river-") and cell)
            for code, cell in sketch.ruling.allow
        )
        if exact.faces == sketch.faces and not unexplored:
            raise
        _drafts(sketch, (), {})
        with suppress(ImpossibleError):
            return _make(with_allowed_ends_stopped(exact), {}, attempt)
        raise GaveUpError(error.message + "\nThat is not proved: there may be a way.") from None


def _drafts(sketch: Layout, require: Sequence[Face], locked: Mapping[Cell, int]) -> list[Draft]:
    drafts, refusals = [], []
    for pile in piles_for(sketch):
        try:
            drafts.append(pinned_draft(sketch, pile, require, locked))
        except ImpossibleError as error:
            refusals.append(error)
    if not drafts:
        raise refusals[0]
    return drafts


def _make(sketch: Layout, locked: Mapping[Cell, int], attempt: Attempt) -> Layout:
    request, dice, budget, journal = attempt.request, attempt.dice, attempt.budget, attempt.journal
    budget.spend(4 * len(sketch.faces))  # for the pins and the fill
    drafts = _drafts(sketch, attempt.require, locked)
    scratch = journal.scratch()
    depths = (
        survey_of(sketch).depth if request.is_arranged and len(sketch.faces) <= LARGE_MAP else ()
    )
    rivers = request.rivers, attempt.river_roll
    draft = lay_rivers(sketch, drafts, *rivers, dice, budget, scratch, depths)
    faces = fill(sketch, draft, request.fill == "sweep", dice, scratch)
    journal.adopt(scratch)
    return sketch.with_faces(dict(zip(sketch.board.cells, faces, strict=True)))
