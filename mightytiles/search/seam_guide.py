"""Lay roads and coasts as a person would: before the rivers, and only as many as are needed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from mightytiles.chance import Dice
from mightytiles.grid.board import OUTSIDE
from mightytiles.grid.cells import distance
from mightytiles.grid.edges import EDGES_IN
from mightytiles.rules.rule_sets import OPEN
from mightytiles.rules.seams import ROADS, Seams
from mightytiles.search.budget import Budget
from mightytiles.search.closing_guide import pieces_for
from mightytiles.search.draft import Draft, Move
from mightytiles.search.engine import Outcome, search
from mightytiles.search.pile import SET_ASIDE, Piece

_PLACES_TO_WEIGH, _MOVES_TO_OFFER, _WORTHY_ROAD = 40, 8, 4


def lay_seams(
    draft: Draft, dice: Dice, budget: Budget, most_rivers: int, avoid: Collection[int] = ()
) -> bool:
    """Close every open seam, and lay what is owed, leaving at most so many tiles to the rivers."""
    if not draft.seams:
        return True
    guide = _SeamGuide(dice, draft.seams, most_rivers, {*avoid, *draft.capitals}, len(draft.moves))
    steps = 60 + 25 * (len(draft.open_seams) + guide.owed(draft))
    return search(draft, guide, budget, steps, patience=150) is Outcome.FOUND


@dataclass
class _SeamGuide:
    dice: Dice
    seams: Seams
    most_rivers: int
    avoid: set[int]
    pins: int  # how many moves the draft had already

    def weight(self, draft: Draft) -> int:
        return (4 + len(draft.pile.set_aside)) * (1 if draft.open_seams else 6)

    def owed(self, draft: Draft) -> int:
        excess = max(draft.rivers_owed() - self.most_rivers, 0)
        return max(draft.set_aside_owed(), draft.stock.room_for(draft.pile.only_set_aside, excess))

    def moves(self, draft: Draft) -> Iterable[Move] | None:
        owed = self.owed(draft)
        if draft.open_seams:
            index = draft.open_seams[-1]
            moves = [Move(index, p) for p in pieces_for(draft, index) if self._is_ours(draft, p)]
        elif owed:
            moves = self._starts(draft)
        else:
            return None
        prices = {move: self._price(draft, move, owed) + self.dice.fraction() for move in moves}
        return sorted(moves, key=prices.__getitem__)[:_MOVES_TO_OFFER]

    def _is_ours(self, draft: Draft, piece: Piece) -> bool:
        """No town is built just to give a road somewhere to go."""
        if not draft.pile.is_special(piece):
            return True
        is_reserved = any(piece.face.unturned() in reserve.faces for reserve in draft.reserves)
        return is_reserved or (not piece.face.is_plain and self._pays(draft, piece))

    def _pays(self, draft: Draft, piece: Piece) -> bool:
        face = piece.face.unturned()
        if reserves := [reserve for reserve in draft.reserves if reserve.sort == SET_ASIDE]:
            return any(face in reserve.faces for reserve in reserves)
        return any(stack in draft.pile.only_set_aside for stack in piece.demand)

    def _starts(self, draft: Draft) -> list[Move]:
        """Beside the sea or a town, or else on the rim."""
        board, seams = draft.board, self.seams
        ends = [
            i for i, piece in enumerate(draft.pieces) if piece and seams.taken[i] & ~seams.shown[i]
        ]
        beside = {other for index in ends for other in board.touching[index]}
        rim = {index for index, _ in board.rim} - beside
        places = [
            index
            for group in (beside, rim, range(len(board)))
            for index in self.dice.shuffled(sorted(group))
            if not draft.pieces[index]
        ]
        moves = [
            Move(index, piece)
            for index in list(dict.fromkeys(places))[:_PLACES_TO_WEIGH]
            for piece in draft.fitting_set_aside(index)
            if self._pays(draft, piece)
        ]
        demands = {move.piece.demand for move in moves if move.piece}
        free = {demand for demand in demands if draft.reserves or draft.stock.room_for(demand, 1)}
        return [move for move in moves if move.piece and move.piece.demand in free]

    def _price(self, draft: Draft, move: Move, owed: int) -> float:
        assert move.piece is not None
        index, face, around = move.at, move.piece.face, draft.board.around[move.at]
        price = 6.0 * (index in self.avoid) + 3 * bool(owed and not self._pays(draft, move.piece))
        price += 2 * (face.edges & ~face.coast & ~draft.needs[index]).bit_count()
        for other in (around[edge] for edge in EDGES_IN[face.coast]):
            if other >= 0:  # it is better on a shore than on the rim, and worst where it needs sea
                price += 3 if draft.meetings[other] == OPEN else -2
        if face.coast:  # a shoreline runs on
            laid = (draft.pieces[other] for other in draft.board.touching[index])
            price -= 1.5 * any(piece and piece.face.coast for piece in laid)
        return price + (self._road_price(draft, index, move.piece, owed) if face.road else 0)

    def _road_price(self, draft: Draft, index: int, piece: Piece, owed: int) -> float:
        """A road keeps on while it has tiles to use, and then makes for the nearest way out."""
        board, road = draft.board, piece.face.road
        onward = [board.around[index][edge] for edge in EDGES_IN[road & ~self.seams.facing(index)]]
        open_ends = [other for other in onward if draft.meetings[other] == OPEN]
        roads = [face for face in draft.pile.set_aside if face.road]
        left = draft.stock.room_for(
            draft.pile.inventory.stacks_with(roads), 2 * _WORTHY_ROAD + owed
        )
        laid = sum(bool(m.piece and m.piece.face.road) for m in draft.moves[self.pins :])
        is_ours = not any(m.piece and m.piece.face.road for m in draft.moves[: self.pins])
        to_use = min(left - 1, max(owed - 1, (_WORTHY_ROAD - 1 - laid) * is_ours))
        price = 2.0 * max(len(open_ends) - 1, 0) + 1.5 * (road.bit_count() == 1)
        if not open_ends:
            return price + (4 if to_use > 0 else 2 * (not onward and road.bit_count() == 1))
        for other in open_ends:
            way_out = self._way_out(draft, index, other)
            price += 6 * (other in self.avoid or bool(draft.needs[other])) + 4 * (way_out >= left)
            is_along_the_rim = OUTSIDE in board.around[other] and OUTSIDE in board.around[index]
            price += max(way_out - to_use, 0) + (to_use > 1 and is_along_the_rim)
        return price

    def _way_out(self, draft: Draft, index: int, start: int) -> int:
        """How many tiles it takes from there to the rim, a town or another road's open end."""
        cells, seams = draft.board.cells, self.seams
        ends = [end for end in draft.open_seams if end != index and seams.facing(end) & ROADS]
        gaps = [distance(cells[start], cells[end]) for end in ends]
        gaps += [
            distance(cells[start], cells[move.at]) - 1
            for move in draft.moves
            if move.piece
            and move.piece.face.terrain in draft.pile.inventory.towns
            and move.at not in draft.board.touching[index]
        ]
        # Another road or a town is worth a longer way than the rim is.
        return min([draft.board.depth[start] + 1 + 2 * bool(gaps), *(gap + 1 for gap in gaps)])
