"""The box's own method: two mountains, then tiles drawn blind and laid against the map."""

from collections.abc import Iterator

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError
from mightytiles.grid.board import OUTSIDE
from mightytiles.grid.edges import EDGES_IN, stretches
from mightytiles.making.request import Attempt
from mightytiles.messages import ANOTHER_SEED, Remedy
from mightytiles.model.layout import Layout
from mightytiles.rules.rule_sets import DEAD, LINK, OPEN, SOURCE
from mightytiles.search.budget import Budget
from mightytiles.search.closing_guide import pieces_for
from mightytiles.search.draft import Draft, Mark, Move
from mightytiles.search.pile import Piece, piles_for
from mightytiles.search.pins import pinned_draft
from mightytiles.search.rivers import close_by_dice
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import WrittenFace
from mightytiles.tiles.terrain import LOWLAND

_FRESH_STARTS, _TAKE_BACKS, _PLACES_IN_VIEW = 40, 25, 40
_CHOOSY_STARTS = 3


def make(sketch: Layout, attempt: Attempt) -> Layout:
    dice, budget = attempt.dice, attempt.budget
    piles = piles_for(sketch)
    for number in range(max(min(_FRESH_STARTS, 4000 // len(sketch.faces)), 2)):
        draft = pinned_draft(sketch, dice.choice(piles), attempt.require, {})
        # The box has no roads or coasts, so those that must be used go down first.
        if draft.seams and not close_by_dice(
            draft, dice, budget, draft.empty // (2 + number), True
        ):
            continue
        table = _Table(sketch, draft, dice)
        table.choosy = number < _CHOOSY_STARTS and attempt.request.is_arranged
        if table.build(budget):
            for _, told in table.laid:
                attempt.journal.explain(told)
            pieces = zip(sketch.board.cells, table.draft.pieces, strict=True)
            return sketch.with_faces({cell: piece.face for cell, piece in pieces if piece})
        if not budget.left:
            break
    raise GaveUpError(
        "The rulebook's method got stuck every time with these tiles.",
        *(ANOTHER_SEED, "make a smaller map", Remedy("set", "method", "aasen")),
    )


class _Table:
    def __init__(self, sketch: Layout, draft: Draft, dice: Dice) -> None:
        self.sketch, self.draft, self.dice, self.board = sketch, draft, dice, sketch.board
        self.stacks = draft.pile.inventory.stacks
        self.undrawn = [stack.count for stack in self.stacks]
        for demand in dict.fromkeys(piece.demand for piece in draft.pieces if piece):
            for stack in draft.stock.held_by(demand):
                self.undrawn[stack] -= 1
        self.choosy = False  # lay no more sea, and only open land under a capital
        self.has_specials = any(f.terrain in sketch.inventory.specials for f in draft.pile.turns)
        self.takes_specials = False  # as nothing else is left
        self.laid: list[tuple[Mark, str]] = []
        self.shore: set[int] = set()  # the empty cells beside laid ones
        self._looks = 0  # at places, since the budget was last charged
        self.mountains = [
            (number, written)
            for number, stack in enumerate(self.stacks)
            for written in stack.faces
            if draft.pile.inventory.class_of(written.face) == "mountain"
        ]

    def build(self, budget: Budget) -> bool:
        stuck = 0
        while self.draft.empty or self.draft.reserves or self.draft.stranded():
            budget.spend(10 + 2 * self._looks)
            self._looks = 0
            if not budget.left:
                return False
            if self.draft.empty and self._lay_next():
                continue
            stuck += 1
            if stuck > _TAKE_BACKS:
                return False
            self._take_back(2 + self.dice.below(2 * stuck + len(self.board) * stuck // 200))
        return True

    def _lay_next(self) -> bool:
        places = self._places()
        self.takes_specials = False
        if len(self.laid) < 2 and self._lay_mountain(places, "a mountain starts the map"):
            return True
        if self._draw_one(places):
            return True
        self.takes_specials = True
        return self.has_specials and self._draw_one(places)

    def _draw_one(self, places: list[int]) -> bool:
        undrawn = list(self.undrawn)
        while any(undrawn):
            number = self.dice.weighted(undrawn)
            undrawn[number] = 0
            up, *down = self.dice.shuffled(self.stacks[number].faces)
            drew = f"drew {up.face.in_words()}"
            if self._lay(number, up, places, drew):
                return True
            if down and self._lay(number, down[0], places, f"{drew}, which fits nowhere; flipped"):
                return True
            if self._lay_mountain(places, f"{drew}, which fits nowhere; a mountain in its place"):
                return True
        return False

    def _places(self) -> list[int]:
        """Places that touch two laid tiles and wall nothing in; the open ends first."""
        if not self.laid:
            empty = {
                i: depth for i, depth in enumerate(self.board.depth) if not self.draft.pieces[i]
            }
            deepest = max(empty.values())
            return [self.dice.choice([index for index in empty if empty[index] == deepest])]
        # A road that was laid first may have cut some of the map off.
        shore = sorted(self.shore) or [i for i, piece in enumerate(self.draft.pieces) if not piece]
        if len(shore) > _PLACES_IN_VIEW:  # no player looks round the whole of a huge map
            glanced = [self.dice.choice(shore) for _ in range(_PLACES_IN_VIEW)]
            shore = [*dict.fromkeys([*self.draft.frontier, *glanced])]
        good = [index for index in shore if self._is_good_place(index)]
        places = self.dice.shuffled(good or shore)
        return sorted(places, key=lambda index: not self.draft.needs[index])

    def _is_good_place(self, index: int) -> bool:
        laid = [
            other >= 0 and self.draft.meetings[other] != OPEN for other in self.board.around[index]
        ]
        return sum(laid) >= 2 and stretches(laid) <= 1

    def _lay_mountain(self, places: list[int], told: str) -> bool:
        left = [(number, written) for number, written in self.mountains if self.undrawn[number]]
        return bool(left) and self._lay(*self.dice.choice(left), places, told)

    def _lay(self, number: int, written: WrittenFace, places: list[int], told: str) -> bool:
        draft, mark = self.draft, self.draft.mark()
        for index in places:
            self._looks += 1
            for piece in self._ways(number, written, index):
                if draft.apply(Move(index, piece)) and self._ends_stay_free(index):
                    label = self.sketch.label(self.board.cells[index])
                    self.laid.append((mark, f"{label}: {told}; laid {piece.face}."))
                    self.undrawn[number] -= 1
                    self._survey(index)
                    return True
                draft.undo(mark)
        return False

    def _ways(self, number: int, written: WrittenFace, index: int) -> Iterator[Piece]:
        draft, needs, around = self.draft, self.draft.needs[index], self.board.around[index]
        kind = draft.pile.inventory.class_of(written.face)
        if written.face.seams or not self._may_lay(written.face, index):
            return
        if self.choosy and (kind == "sea" or (index in draft.capitals and kind not in LOWLAND)):
            return
        if kind != "river":
            if index not in draft.capitals if draft.rules.meeting(kind) == LINK else not needs:
                yield Piece(written.face, kind, (number,))
            return
        # An end may run off the map, but the box has no way to end one in a laid sea or swamp.
        meetings = [OPEN if other == OUTSIDE else draft.meetings[other] for other in around]
        for edge, other in enumerate(around if self.choosy else ()):
            meetings[edge] = DEAD if other in draft.capitals else meetings[edge]
        springs = written.face.edges.bit_count() == 1
        if not (needs or springs or SOURCE in meetings):
            return
        for piece in self.dice.shuffled(draft.pile.turns[written.face.unturned()]):
            # It carries a river on or begins at one mountain, and its far end is left free.
            facing = [meetings[edge] for edge in EDGES_IN[piece.face.edges & ~needs]]
            begins = [] if needs or springs else [SOURCE]
            if number in piece.demand and [k for k in facing if k != OPEN] == begins:
                yield piece._replace(demand=(number,))

    def _may_lay(self, face: Face, index: int) -> bool:
        if face.terrain not in self.sketch.inventory.specials:
            return True
        is_required = any(face.unturned() in reserve.faces for reserve in self.draft.reserves)
        return (self.takes_specials or is_required) and index not in self.draft.capitals

    def _ends_stay_free(self, index: int) -> bool:
        draft = self.draft
        return all(
            any(
                piece.face.edges or draft.rules.meeting(piece.kind) == LINK
                for piece in pieces_for(draft, other)
            )
            for other in self.board.touching[index]
            if draft.meetings[other] == OPEN and draft.needs[other]
        )

    def _take_back(self, tiles: int) -> None:
        for _ in range(min(tiles, len(self.laid))):
            mark, _ = self.laid.pop()
            move = self.draft.moves[-1]
            assert move.piece is not None
            self.undrawn[move.piece.demand[0]] += 1
            self.draft.undo(mark)
            self._survey(move.at)

    def _survey(self, changed: int) -> None:
        pieces, touching = self.draft.pieces, self.board.touching
        for index in (changed, *touching[changed]):
            if not pieces[index] and any(pieces[other] for other in touching[index]):
                self.shore.add(index)
            else:
                self.shore.discard(index)
