"""Fill the cells that the rivers leave, by 2D6.

Every empty cell holds a tile back as "any plain face". A roll swaps that for one face, and is
refused only when no re-matching allows it, so the fill can never get stuck.
"""

from collections.abc import Collection
from functools import lru_cache

from mightytiles.chance import Dice
from mightytiles.making.sea import flooding, seas_needed
from mightytiles.model.layout import Layout
from mightytiles.search.draft import Draft, Move
from mightytiles.search.journal import Journal
from mightytiles.search.pile import Piece, Pile
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.terrain import LOWLAND, DiceTable

ROLLS = [(first, second) for first in range(1, 7) for second in range(1, 7)]
_SWAP_TRIES_A_CELL = 1


def row_for(total: int, table: DiceTable) -> str:
    return table[0 if total < 2 else 10 if total > 12 else total - 2]


def fill(sketch: Layout, draft: Draft, sweep: bool, dice: Dice, journal: Journal) -> list[Face]:
    """Every cell's face, by its number on the board."""
    if not sweep and (seas := seas_needed(draft, with_rivers=False)):
        free = {i for i, piece in enumerate(draft.pieces) if not piece and i not in draft.capitals}
        sea = {i for i, piece in enumerate(draft.pieces) if piece and piece.kind == "sea"}
        for piece, index in zip(seas, flooding(draft.board, free, sea, dice), strict=False):
            is_laid = draft.apply(Move(index, piece))
            assert is_laid
            journal.explain(
                f"{sketch.label(draft.board.cells[index])}: the sea comes in; laid {piece.face}."
            )
    filler = _Filler(sketch, draft, dice, journal)
    indexes = [index for index, piece in enumerate(draft.pieces) if piece is None]
    capitals, reserved = draft.capitals, []
    if draft.reserves:
        reserved = sorted(dice.shuffled(indexes), key=capitals.__contains__)[: len(draft.reserves)]
    indexes = [index for index in indexes if index not in reserved]
    draft.stock.take(draft.pile.any_plain, len(indexes))
    for index, reserve in zip(reserved, draft.reserves, strict=True):
        draft.stock.give_back(reserve.demand)
        filler.lay_one_of(index, [p for p in draft.pile.plain if p.face in reserve.faces])
    order = indexes if sweep else dice.shuffled(indexes)
    # Capitals come first, while there is still dry land to give them.
    for index in sorted(order, key=lambda index: index not in capitals) if capitals else order:
        filler.roll_for(index, firm=index in capitals)
    if not sweep:
        filler.swap_as_the_dice_favour([index for index in indexes if index not in capitals])
    return filler.faces


class _Filler:
    def __init__(self, sketch: Layout, draft: Draft, dice: Dice, journal: Journal) -> None:
        self.sketch, self.dice, self.journal = sketch, dice, journal
        self.pile, self.stock, self.used = draft.pile, draft.stock, dict(draft.used)
        self.table, self.adds = self.pile.table, self.pile.modifiers
        self.touching = sketch.board.touching
        # Laying a face only tightens the stock, so one that is refused once is gone for good.
        self.left = list(self.pile.plain)
        self.rows = {name: list(pieces) for name, pieces in self.pile.rows.items()}
        self._useful_rolls: dict[int, list[tuple[int, int]]] = {}  # by modifier
        self.faces = [UNDECIDED] * len(draft.pieces)
        self.modifiers = [0] * len(draft.pieces)
        for index, piece in enumerate(draft.pieces):
            if piece:
                self._put(index, piece.face, self.pile.inventory.modifier_of(piece.face))

    def roll_for(self, index: int, firm: bool) -> None:
        self.stock.give_back(self.pile.any_plain)
        is_special = self.pile.is_special
        for kinds in (LOWLAND, ["mountain"]) if firm else ():
            if face := self._draw(
                [piece for piece in self.left if piece.kind in kinds and not is_special(piece)]
            ):
                self._lay(index, face, "a capital stands here")
                return
        modifier, told = self.modifiers[index], ""
        first, second = self.dice.d6(), self.dice.d6()
        while True:
            row = row_for(first + second + modifier, self.table)
            if self.journal.explaining:
                told += f"2D6 = {first}+{second}, {modifier:+} for neighbours, "
                told += f"total {first + second + modifier}: {row}"
            if face := self._draw(self.rows[row]):
                break
            # Rolling until something is left could go on for ever, so roll once among those.
            rolls = self._rolls_that_reach_a_face(modifier)
            if not rolls:
                rolled = [p for p in self.left if any(p in row for row in self.rows.values())]
                ordinary = [piece for piece in self.left if not is_special(piece)]
                face = self._draw(rolled) or self._draw(ordinary) or self._draw(self.left)
                told += ", which has run out; no roll reaches what remains"
                break
            first, second = self.dice.choice(rolls)
            told += ", which has run out; again "
        assert face is not None
        self._lay(index, face, told)

    def lay_one_of(self, index: int, pieces: list[Piece]) -> None:
        face = self._draw(pieces)
        assert face is not None
        self._lay(index, face, "required")

    def swap_as_the_dice_favour(self, indexes: list[int]) -> None:
        """Swap two tiles where each is likelier to have been rolled in the other's place."""
        faces, modifiers, adds = self.faces, self.modifiers, self.adds
        odds = _odds_of_faces(self.pile)
        fraction, size = self.dice.fraction, len(indexes)
        for _ in range(_SWAP_TRIES_A_CELL * size):
            one, other = indexes[int(fraction() * size)], indexes[int(fraction() * size)]
            here, there = modifiers[one], modifiers[other]
            if here == there or other in self.touching[one]:
                continue
            this, that = faces[one], faces[other]
            if odds[this][there] * odds[that][here] > odds[this][here] * odds[that][there]:
                self._put(one, that, adds[that] - adds[this])
                self._put(other, this, adds[this] - adds[that])
                if self.journal.explaining:
                    self.journal.explain(
                        f"Swap {self._label(one)} ({this}) with {self._label(other)} ({that}): "
                        "the dice favour it."
                    )

    def _rolls_that_reach_a_face(self, modifier: int) -> list[tuple[int, int]]:
        if modifier not in self._useful_rolls:
            useful = [self.rows[row_for(total + modifier, self.table)] for total in range(13)]
            self._useful_rolls[modifier] = [roll for roll in ROLLS if useful[roll[0] + roll[1]]]
        return self._useful_rolls[modifier]

    def _draw(self, pieces: list[Piece]) -> Face | None:
        """Draw among the faces still free, and take its tile."""
        pieces = list(pieces)
        while pieces:
            number = 0
            if len(pieces) > 1:
                tiles, used = self.pile.tiles_with, self.used
                number = self.dice.weighted([max(tiles[p.face] - used[p.face], 1) for p in pieces])
            piece = pieces.pop(number)
            if self.stock.take(piece.demand):
                self.used[piece.face] += 1
                return piece.face
            for remaining in (self.left, *self.rows.values()):
                if piece in remaining:
                    remaining.remove(piece)
                    if not remaining:
                        self._useful_rolls.clear()
        return None

    def _lay(self, index: int, face: Face, why: str) -> None:
        self._put(index, face, self.adds[face])
        if self.journal.explaining:
            self.journal.explain(f"{self._label(index)}: {why}; laid {face}.")

    def _put(self, index: int, face: Face, change: int) -> None:
        self.faces[index] = face
        if change:
            for other in self.touching[index]:
                self.modifiers[other] += change

    def _label(self, index: int) -> str:
        return self.sketch.label(self.sketch.board.cells[index])


class _Odds(dict[int, int]):
    """Of the 36 rolls, how many reach these rows, by modifier."""

    def __init__(self, rows: Collection[str], table: DiceTable) -> None:
        self.rows, self.table = rows, table

    def __missing__(self, modifier: int) -> int:
        self[modifier] = sum(
            6 - abs(total - 7)
            for total in range(2, 13)
            if row_for(total + modifier, self.table) in self.rows
        )
        return self[modifier]


@lru_cache(maxsize=8)
def _odds_of_faces(pile: Pile) -> dict[Face, _Odds]:
    return {
        piece.face: _Odds([name for name, row in pile.rows.items() if piece in row], pile.table)
        for piece in pile.plain
    }
