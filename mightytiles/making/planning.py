"""What is settled before the rivers: the outline, the sea and the capitals."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from mightytiles.chance import Dice
from mightytiles.grid.cells import Cell, moved, neighbours, offset_to_corner, position
from mightytiles.grid.outlines import Shape, outward_from
from mightytiles.making.request import Attempt
from mightytiles.making.sea import flooding, seas_needed
from mightytiles.making.wanting import WantedSea, not_for_capitals, wanted_sea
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
_LEAST_ROOM = 120  # percent of the map; on a smaller board there is no shaping it
_LEAST_LAND = 5  # tiles a player; with less, no outline is fair


class Plan(NamedTuple):
    sketch: Layout  # with its sea, but without its new capitals
    capitals: list[int]
    unfairness: Unfairness


def has_starts(layout: Layout) -> bool:
    return any(p.capital is None or p.capital in layout.faces for p in layout.players)


def plan_for(sketch: Layout, attempt: Attempt, with_sea: bool) -> Plan:
    dice, budget, players = attempt.dice, attempt.budget, len(sketch.players)
    wanted = wanted_sea(sketch, attempt)
    seas = _seas(sketch, attempt, wanted.least) if with_sea else []
    room = _room_on_the_table(sketch)
    best = None
    may_shape = attempt.may_shape and len(sketch.faces) - len(seas) >= _LEAST_LAND * players
    may_shape &= not room or 100 * len(room) >= _LEAST_ROOM * len(sketch.faces)
    if not (may_shape and players > _MOST_ON_A_HEXAGON):
        best = _on_its_outline(sketch, seas, wanted, attempt.within(10 if may_shape else 100))
        if not (may_shape and any(best.unfairness)):
            return best
    land, capitals = shaped(len(sketch.faces) - len(seas), players, dice, budget, room)
    faces = dict.fromkeys(land, UNDECIDED)
    faces |= dict(zip(_offshore(sketch.changed(faces=faces), attempt), seas, strict=False))
    space, tile_mm = sketch.brief.space, sketch.brief.tile_mm
    if space and tile_mm and not space.holds(faces, tile_mm):
        return best or _on_its_outline(sketch, seas, wanted, attempt)
    offset = offset_to_corner(faces)
    sketch = sketch.changed(
        faces={moved(cell, offset): face for cell, face in faces.items()}, sides=6
    )
    seats = [sketch.board.index_of[moved(capital, offset)] for capital in capitals]
    plan = Plan(
        sketch, seats, seating_for(sketch, survey_of(sketch)).rated(seats, budget).unfairness
    )
    return best if best and best.unfairness <= plan.unfairness else plan


def _seas(sketch: Layout, attempt: Attempt, wanted: int) -> list[Face]:
    if not sketch.inventory.faces_named(Face("sea")):
        return []
    draft = pinned_draft(sketch, piles_for(sketch)[0], attempt.require, {})
    return [piece.face for piece in seas_needed(draft, True, wanted)]


def _on_its_outline(sketch: Layout, seas: list[Face], wanted: WantedSea, attempt: Attempt) -> Plan:
    if seas:
        free = indexes_of(sketch, [UNDECIDED.terrain]) - capital_cells(sketch)
        first = [index for index in wanted.first if index in free]
        sea, allowed = (
            indexes_of(sketch, ["sea"]).union(first),
            free.difference(first, wanted.barred),
        )
        order = chain(first, flooding(sketch.board, allowed, sea, attempt.dice))
        cells = (sketch.board.cells[index] for index in order)
        sketch = sketch.with_faces({cell: sea for sea, cell in zip(seas, cells, strict=False)})
    if not has_starts(sketch):
        return Plan(sketch, [], Unfairness())
    seating = seating_for(sketch, survey_of(sketch))
    if attempt.wants:
        seating.open_land -= not_for_capitals(sketch, attempt.wants)
    seats = new_capitals(seating, attempt.dice, attempt.budget)
    is_open = any(player.capital is None for player in sketch.players)
    return Plan(sketch, seats.capitals if is_open else [], seats.unfairness)


def _offshore(island: Layout, attempt: Attempt) -> Iterator[Cell]:
    """Sea beside the land changes nobody's share or depth."""
    land, wanted = island.board.cells, wanted_sea(island, attempt)
    yield from (beyond := list(dict.fromkeys(wanted.beyond)))
    coast = [cell for cell in land if not island.faces.keys() >= set(neighbours(cell))]
    allowed = [cell for cell in coast if island.board.index_of[cell] not in wanted.barred]
    yield from outward_from(
        [*land, *beyond], position(attempt.dice.choice(beyond or allowed or coast))
    )


def _room_on_the_table(sketch: Layout) -> set[Cell]:
    """The places round (0, 0) that an outline may take. With no board, none is listed."""
    if not (sketch.brief.space and sketch.brief.tile_mm):
        return set()
    most = 2 * math.isqrt(len(sketch.faces))
    columns, rows = (
        min(n, most) for n in sketch.brief.space.most_columns_and_rows(sketch.brief.tile_mm)
    )
    return (
        set(Shape("rectangle", columns * rows, columns).centred(Dice(0)))
        if columns * rows
        else set()
    )
