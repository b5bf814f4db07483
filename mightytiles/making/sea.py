"""Sea that has to be laid makes one body, which touches the rim."""

import heapq
from collections.abc import Iterator

from mightytiles.chance import Dice
from mightytiles.grid.board import Board
from mightytiles.grid.cells import offset_between, position, squared_gap
from mightytiles.grid.outlines import joins_in_one_stretch
from mightytiles.model.layout import Layout
from mightytiles.rules.fairness import indexes_of
from mightytiles.search.draft import Draft
from mightytiles.search.pile import Piece


def seas_needed(draft: Draft, with_rivers: bool, wanted: int = 0) -> list[Piece]:
    """The sea pieces that the empty cells can't do without, even `with_rivers` on all that have
    one. There are as many as are `wanted`, and a required sea is among them."""
    pile, stock = draft.pile, draft.stock
    if not (seas := sorted((p for p in pile.plain if p.kind == "sea"), key=pile.is_special)):
        return []
    dry = [piece.face for piece in pile.plain if piece.kind != "sea" and not pile.is_special(piece)]
    demand = pile.inventory.stacks_with(dry + pile.rivers * with_rivers)
    unreserved, found = draft.empty - len(draft.reserves), list[Piece]()
    land = stock.take(demand, unreserved)
    for piece in seas:
        found += [piece] * stock.take(piece.demand, unreserved - land - len(found))
    stock.give_back(demand, land)
    for piece in seas:
        found += [piece] * stock.take(piece.demand, max(wanted - len(found), 0))
    for piece in found:
        stock.give_back(piece.demand)
    required = (
        piece for piece in seas for reserve in draft.reserves if piece.face in reserve.faces
    )
    return found or list(required)[:1]


def flooding(board: Board, free: set[int], sea: set[int], dice: Dice) -> Iterator[int]:
    """The free cells in the order that the sea should take them, leaving the land whole."""
    cells, free, land = board.cells, set(free), set(board.cells) - {board.cells[i] for i in sea}
    rim = [index for index in sorted(free) if not board.depth[index]]
    if not (starts := sorted(sea) or rim or sorted(free)):
        return
    first = dice.choice(starts)
    # Spreading from a point off the map gives a shore rather than a pond, and a wide one or a bay.
    outward, far = offset_between(board.middle, position(cells[first])), 1 + dice.below(3)
    source = board.middle[0] + far * outward[0], board.middle[1] + far * outward[1]
    shore = [i for index in sea for i in board.touching[index]] if sea else [first]
    queue = sorted((squared_gap(cells[index], source), index) for index in shore)
    while queue:
        _, index = heapq.heappop(queue)
        if index in free and joins_in_one_stretch(cells[index], land):
            free.remove(index)
            land.remove(cells[index])
            yield index
            for other in board.touching[index]:
                heapq.heappush(queue, (squared_gap(cells[other], source), other))
    yield from sorted(free, key=lambda index: squared_gap(cells[index], source))


def sea_flaws(layout: Layout) -> int:
    """How many bodies of sea there are besides one on the rim."""
    unseen, board, flaws, has_shore = indexes_of(layout, ["sea"]), layout.board, 0, False
    while unseen:
        for index in (body := [unseen.pop()]):
            has_shore |= not board.depth[index]
            body += unseen.intersection(board.touching[index])
            unseen.difference_update(board.touching[index])
        flaws += 1
    return flaws - has_shore
