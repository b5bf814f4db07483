"""Run a road between two places, over whatever is there, with the road tiles that are free."""

from collections.abc import Mapping

from mightytiles.chance import Dice
from mightytiles.grid.board import indexes_in, steps_from
from mightytiles.grid.edges import OPPOSITE
from mightytiles.search.budget import Budget
from mightytiles.search.pile import Piece
from mightytiles.search.tabletop import Tabletop
from mightytiles.tiles.face import Face

_STEPS, _DETOUR = 400, 3


def routed(
    top: Tabletop, start: int, goal: int, fences: Mapping[Face, int], dice: Dice, budget: Budget
) -> dict[int, Piece] | None:
    """The changes that join two sets of towns and roads. The table is left as it was."""
    router = _Router(top, start, goal, fences, dice, Budget(_STEPS, budget))
    budget.spend(len(top.board) // 2)
    starts = sorted(dice.shuffled(indexes_in(start)), key=router.steps_to_go)
    for left in range(router.steps_to_go(starts[0]), router.steps_to_go(starts[0]) + _DETOUR + 1):
        for index in starts:
            if found := router.onward(index, 0, left):
                return found
    return None


class _Router:
    def __init__(
        self,
        top: Tabletop,
        start: int,
        goal: int,
        fences: Mapping[Face, int],
        dice: Dice,
        budget: Budget,
    ) -> None:
        self.top, self.goal, self.fences, self.dice, self.budget = (
            top,
            goal,
            fences,
            dice,
            budget,
        )
        self.passed = start
        self.by_masks: dict[tuple[int, ...], list[Piece]] = {}
        for piece in (p for face in top.pile.set_aside for p in top.pile.turns[face]):
            self.by_masks.setdefault(piece.face.masks, []).append(piece)
        self.steps = steps_from(indexes_in(goal), top.board.touching.__getitem__)

    def steps_to_go(self, index: int) -> int:
        return self.steps.get(index, len(self.top.board))

    def onward(self, index: int, entry: int, left: int) -> dict[int, Piece] | None:
        """`entry` has the edge that the road came in by, and `left` is how far it may go yet."""
        top, around = self.top, self.top.board.around[index]
        if self.goal >> index & 1:
            if (undo := self._lay(index, entry)) is None:
                return None
            return top.change(undo)
        exits = [
            (self.steps_to_go(other) + self.dice.fraction(), edge, other)
            for edge, other in enumerate(around)
            if other >= 0 and not self.passed >> other & 1 and self.steps_to_go(other) < left
        ]
        for _, edge, other in sorted(exits):
            # Two towns that only touch are not joined.
            if not self.budget.left or (self._is_a_town(index) and self._is_a_town(other)):
                continue
            self.budget.spend(3)
            if (undo := self._lay(index, entry | 1 << edge)) is not None:
                self.passed |= 1 << other
                found = self.onward(other, 1 << OPPOSITE[edge], left - 1)
                self.passed &= ~(1 << other)
                laid = top.change(undo) or {}
                if found is not None:
                    return laid | found
        return None

    def _is_a_town(self, index: int) -> bool:
        return self.top.pieces[index].face.terrain in self.top.scene.inventory.towns

    def _lay(self, index: int, edges: int) -> dict[int, Piece] | None:
        """Give the cell these road edges too, and return the changes that take that back."""
        top, old = self.top, self.top.pieces[index]
        if self._is_a_town(index):
            return {}
        if not top.free >> index & 1 or top.pile.is_special(old) or old.kind == "sea":
            return None
        pieces = self.by_masks.get((old.face.edges, old.face.road | edges, old.face.coast), [])
        for piece in sorted(pieces, key=lambda p: (top.pile.is_special(p), p.kind != old.kind)):
            is_fenced = self.fences[piece.face.unturned()] >> index & 1
            is_needed = piece.kind != old.kind and top.ends_a_river(index)
            if not (is_fenced or is_needed) and (undo := top.change({index: piece})):
                return undo
        return None
