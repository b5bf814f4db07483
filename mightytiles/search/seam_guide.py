"""Lay roads and coasts as a person would: before the rivers, and only as many as are needed."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import takewhile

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

_PLACES_TO_WEIGH, _MOVES_TO_OFFER, _LEAST_ROAD = 40, 8, 4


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
        excess = max(draft.tiles_owed() - self.most_rivers, 0)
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
        if piece.face.is_plain:  # one that the map can't do without may as well have the road
            return (
                is_reserved
                or draft.stock.room_for(draft.pile.any_ordinary, draft.empty) < draft.empty
            )
        return is_reserved or self._pays(draft, piece)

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
                there = draft.pieces[other]
                price += 3 if not there else -2 if there.kind == "sea" else 4
        if face.coast:  # a shoreline runs on
            laid = (draft.pieces[other] for other in draft.board.touching[index])
            price -= 1.5 * any(piece and piece.face.coast for piece in laid)
        if face.is_plain:  # a town, which had better wait until the road has got somewhere
            since = takewhile(lambda m: m.piece and m.piece.face.road, reversed(draft.moves))
            is_early = len(list(since)) < _LEAST_ROAD and self._to_use(draft, owed)[0] > 0
            price += 0 if not self.seams.facing(index) & ROADS else 5 if is_early else -4
        return price + (self._road_price(draft, index, move.piece, owed) if face.road else 0)

    def _to_use(self, draft: Draft, owed: int) -> tuple[int, int, list[int]]:
        """How many more road tiles should follow this one, how many could, and those laid."""
        roads = draft.pile.inventory.stacks_with(face for face in draft.pile.set_aside if face.road)
        left = draft.stock.room_for(roads, len(draft.board)) - 1 + any(draft.reserves)
        laid = [move.at for move in draft.moves if move.piece and move.piece.face.road]
        is_ours = not any(move.piece and move.piece.face.road for move in draft.moves[: self.pins])
        across = math.isqrt(len(draft.board)) - 1 - len(laid)
        return min(left, max(owed - 1, across * is_ours)), left, laid

    def _road_price(self, draft: Draft, index: int, piece: Piece, owed: int) -> float:
        """A road keeps on while it has tiles to use, and then makes for a goal or the rim."""
        board, road = draft.board, piece.face.road
        onward = [board.around[index][edge] for edge in EDGES_IN[road & ~self.seams.facing(index)]]
        open_ends = [other for other in onward if draft.meetings[other] == OPEN]
        to_use, left, laid = self._to_use(draft, owed)
        price = 2.0 * max(len(open_ends) - 1, 0) + 1.5 * (road.bit_count() == 1)
        if not open_ends:
            is_met = all(other >= 0 for other in onward) and road.bit_count() > 1
            is_early = to_use > 0 or (not is_met and self._to_a_goal(draft, index, index) <= left)
            return price + 8 * is_early
        for other in open_ends:
            way_out = self._to_a_goal(draft, index, other)
            way_out = way_out if way_out <= left else board.depth[other] + 1
            price += 6 * (other in self.avoid or bool(draft.needs[other])) + 4 * (way_out > left)
            price += max(way_out - to_use, 0) / 2
            if to_use > 1:  # it doesn't hug the rim, or turn back
                first, here, there = (board.cells[i] for i in ((laid or [index])[0], index, other))
                price += OUTSIDE in board.around[other] and OUTSIDE in board.around[index]
                price += 1.5 * (distance(first, there) <= distance(first, here))
        return price

    def _to_a_goal(self, draft: Draft, index: int, start: int) -> int:
        """How many tiles it takes from there to another road's open end, or a town with no road."""
        cells, seams = draft.board.cells, self.seams
        ends = [end for end in draft.open_seams if end != index and seams.facing(end) & ROADS]
        gaps = [distance(cells[start], cells[end]) + 1 for end in ends]
        gaps += [
            distance(cells[start], cells[at])
            for at in (move.at for move in draft.moves if move.piece)
            if seams.taken[at] & ROADS == ROADS and not seams.facing(at) & ROADS
            if distance(cells[index], cells[at]) > 1
        ]
        return min(gaps, default=len(cells) + 1)
