"""What is settled before the rivers: the outline, the sea and the capitals."""

from collections.abc import Iterator
from typing import NamedTuple

from mightytiles.chance import Dice
from mightytiles.grid.cells import Cell, moved, neighbours, offset_to_corner, position
from mightytiles.grid.outlines import outward_from
from mightytiles.making.request import Attempt
from mightytiles.making.sea import flooding, seas_needed
from mightytiles.model.layout import Layout
from mightytiles.rules.fairness import Unfairness, indexes_of
from mightytiles.rules.survey import survey_of
from mightytiles.search.pile import capital_cells, piles_for
from mightytiles.search.pins import pinned_draft
from mightytiles.seating.capitals import new_capitals
from mightytiles.seating.seats import seating_for
from mightytiles.seating.shaping import shaped
from mightytiles.tiles.face import UNDECIDED, Face

_MOST_ON_A_HEXAGON = 6  # with more players, a long search of one seldom finds even shares
_LEAST_LAND = 5  # tiles a player; with less, no outline is fair


class Plan(NamedTuple):
    sketch: Layout  # with its sea, but without its new capitals
    capitals: list[int]
    unfairness: Unfairness


def has_starts(layout: Layout) -> bool:
    return any(p.capital is None or p.capital in layout.faces for p in layout.players)


def plan_for(sketch: Layout, attempt: Attempt, with_sea: bool) -> Plan:
    dice, budget, players = attempt.dice, attempt.budget, len(sketch.players)
    seas = _seas(sketch, attempt) if with_sea else []
    best = None
    may_shape = attempt.may_shape and len(sketch.faces) - len(seas) >= _LEAST_LAND * players
    if not (may_shape and players > _MOST_ON_A_HEXAGON):
        best = _on_its_outline(sketch, seas, attempt.within(10 if may_shape else 100))
        if not (may_shape and any(best.unfairness)):
            return best
    land, capitals = shaped(len(sketch.faces) - len(seas), players, dice, budget)
    faces = dict.fromkeys(land, UNDECIDED) | dict(zip(_offshore(land, dice), seas, strict=False))
    offset = offset_to_corner(faces)
    sketch = sketch.changed(
        faces={moved(cell, offset): face for cell, face in faces.items()}, sides=6
    )
    seats = [sketch.board.index_of[moved(capital, offset)] for capital in capitals]
    plan = Plan(
        sketch, seats, seating_for(sketch, survey_of(sketch)).rated(seats, budget).unfairness
    )
    return best if best and best.unfairness <= plan.unfairness else plan


def _seas(sketch: Layout, attempt: Attempt) -> list[Face]:
    if not sketch.inventory.faces_named(Face("sea")):
        return []
    draft = pinned_draft(sketch, piles_for(sketch)[0], attempt.require, {})
    return [piece.face for piece in seas_needed(draft, with_rivers=True)]


def _on_its_outline(sketch: Layout, seas: list[Face], attempt: Attempt) -> Plan:
    if seas:
        free = indexes_of(sketch, [UNDECIDED.terrain]) - capital_cells(sketch)
        order = flooding(sketch.board, free, indexes_of(sketch, ["sea"]), attempt.dice)
        cells = (sketch.board.cells[index] for index in order)
        sketch = sketch.with_faces({cell: sea for sea, cell in zip(seas, cells, strict=False)})
    if not has_starts(sketch):
        return Plan(sketch, [], Unfairness())
    seats = new_capitals(seating_for(sketch, survey_of(sketch)), attempt.dice, attempt.budget)
    is_open = any(player.capital is None for player in sketch.players)
    return Plan(sketch, seats.capitals if is_open else [], seats.unfairness)


def _offshore(land: list[Cell], dice: Dice) -> Iterator[Cell]:
    """Sea beside the land changes nobody's share or depth."""
    coast = [cell for cell in land if not set(neighbours(cell)) <= set(land)]
    return outward_from(land, position(dice.choice(coast)))
