"""Lift the rivers, roads and coasts near a cell, and let the search lay them another way."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from mightytiles.chance import Dice
from mightytiles.errors import ImpossibleError
from mightytiles.grid.board import indexes_in
from mightytiles.grid.edges import EDGES_IN
from mightytiles.search.budget import Budget
from mightytiles.search.closing_guide import ClosingGuide
from mightytiles.search.dice_guide import DiceGuide
from mightytiles.search.draft import Draft, Move
from mightytiles.search.engine import Outcome, search
from mightytiles.search.pile import Piece
from mightytiles.search.pins import pinned_draft
from mightytiles.search.seam_guide import lay_seams
from mightytiles.search.tabletop import Tabletop
from mightytiles.tiles.face import UNDECIDED, Face

_MOVES = 70


class Relayer:
    def __init__(self, top: Tabletop, dice: Dice, budget: Budget) -> None:
        self.top, self.dice, self.budget = top, dice, budget
        cells, layout = top.board.cells, top.layout
        sketch = layout.with_faces({cells[index]: UNDECIDED for index in indexes_in(top.free)})
        locked = {
            cell: row
            for cell, row in layout.supply.picks.items()
            if sketch.faces.get(cell, UNDECIDED) != UNDECIDED
        }
        self.draft: Draft | None = None  # with the cells that may not change
        for picks in (locked, {}):
            with suppress(ImpossibleError):
                self.draft = self.draft or pinned_draft(sketch, top.pile, (), picks)

    def relaid(
        self, index: int, pieces: Sequence[Piece], fences: Mapping[Face, int], dear: int
    ) -> dict[int, Piece] | None:
        """The changes that put one of the pieces there, or with none, whatever the fences allow.

        The `dear` cells keep their plain faces before the others do.
        """
        if not (draft := self.draft):
            return None
        mark, (lifted, is_whole) = draft.mark(), self._to_lift(index)
        try:
            if not self._lay_the_rest(draft, lifted, index):
                return None
            # A river is not ended in a new pond, nor a road in a new town.
            elsewhere = self.top.scene.everywhere & ~(bool(pieces) << index)
            rare = (p.face for p in draft.pile.plain if p.kind == "sea" or draft.pile.is_special(p))
            draft.fences = {**fences, **{face: fences[face] | elsewhere for face in rare}}
            # A river that is lifted whole is usually replaced by one from the rim.
            starts = int(is_whole and self.dice.below(4) > 0)
            if pieces and not (starts and pieces[0].face.edges and self.dice.below(2)):
                if not self._lay_one_of(draft, index, pieces):
                    return None
                starts *= not pieces[0].face.edges
            return self._filled(draft, dear) if self._close(draft, starts, is_whole) else None
        finally:
            draft.fences = {}
            draft.undo(mark)

    def _to_lift(self, index: int) -> tuple[int, bool]:
        """The cells, and whether a whole river is among them."""
        scene, dice = self.top.scene, self.dice
        near = scene.near(index, 1) | 1 << index
        lifted = 1 << index | scene.near(index, dice.choice((0, 1, 1, 2, 2, 3)))
        lifted |= sum(road for road in scene.roads if road & near and dice.below(4))
        rivers = [river for river in scene.rivers if river & near] or scene.rivers
        if dice.below(3):
            return lifted, not scene.rivers and not dice.below(3)
        return lifted | (dice.choice(rivers) if rivers else 0), True

    def _lay_the_rest(self, draft: Draft, lifted: int, target: int) -> bool:
        """All that has edges, with what it faces, and all sea and special ground."""
        top, pile, free = self.top, self.top.pile, self.top.free
        edged = [i for i, piece in enumerate(top.pieces) if not piece.face.is_plain]
        edged = [index for index in edged if not (lifted & free) >> index & 1]
        rooted = {
            top.board.around[index][edge]
            for index in edged
            for face in [top.pieces[index].face]
            for edge in EDGES_IN[face.edges | face.road | face.coast]
        }
        plain = [
            index
            for index, piece in enumerate(top.pieces)
            if piece.face.is_plain
            and (index in rooted or piece.kind == "sea" or pile.is_special(piece))
        ]
        pins = [i for i in plain + edged if free >> i & 1 and i != target]
        self.budget.spend(6 + len(pins) + len(top.pieces) // 4)
        return all(draft.apply(Move(index, top.pieces[index])) for index in pins)

    def _lay_one_of(self, draft: Draft, index: int, pieces: Sequence[Piece]) -> bool:
        mark = draft.mark()
        for piece in pieces:
            if draft.apply(Move(index, piece)):
                return True
            draft.undo(mark)
        return False

    def _close(self, draft: Draft, starts: int, is_whole: bool) -> bool:
        dice, budget = self.dice, self.budget
        if not lay_seams(draft, dice, budget, draft.empty, is_brief=True):
            return False
        # One guide joins up loose ends by a short way, and the other lets them wander.
        if not starts and dice.below(3) >= 1 + is_whole:
            return search(draft, ClosingGuide(dice), budget, _MOVES // 2) is Outcome.FOUND
        guide = DiceGuide(dice, draft.started + starts, last=True, may_add=True)
        guide.linger, guide.hold_heading = bool(draft.tiles_owed()), not dice.below(2)
        guide.choosy = dice.below(4) > 0
        return search(draft, guide, budget, _MOVES) is Outcome.FOUND

    def _filled(self, draft: Draft, dear: int) -> dict[int, Piece]:
        """Each empty cell holds a tile back as any plain face, as in the first fill."""
        top, stock, any_plain = self.top, draft.stock, draft.pile.any_plain
        empty = [index for index, piece in enumerate(draft.pieces) if piece is None]
        self.budget.spend(len(empty) // 3)
        stock.take(any_plain, len(empty))
        chosen: dict[int, Piece] = {}

        def try_for(index: int, piece: Piece) -> bool:
            stock.give_back(any_plain)
            if is_taken := bool(stock.take(piece.demand)):
                chosen[index] = piece
            else:
                stock.take(any_plain)
            return is_taken

        def is_fenced(index: int, piece: Piece) -> bool:
            return bool(draft.fences.get(piece.face, 0) >> index & 1)

        for index in sorted(empty, key=lambda index: not dear >> index & 1):
            if (old := top.pieces[index]).face.is_plain and not is_fenced(index, old):
                try_for(index, old)
        for index in (index for index in empty if index not in chosen):
            ranks = {
                piece: (is_fenced(index, piece), draft.pile.is_special(piece), piece.kind == "sea")
                for piece in self.dice.shuffled(draft.pile.plain)
            }
            any(try_for(index, piece) for piece in sorted(ranks, key=ranks.__getitem__))
        for piece in chosen.values():
            stock.give_back(piece.demand)
        laid = enumerate(draft.pieces)
        chosen |= {index: piece for index, piece in laid if piece and top.free >> index & 1}
        return {i: piece for i, piece in chosen.items() if piece.face != top.pieces[i].face}
