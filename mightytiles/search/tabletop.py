"""A finished map whose tiles can be exchanged, a few at a time, within the stock."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from mightytiles.grid.board import OUTSIDE, bits
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import EDGES_IN, OPPOSITE
from mightytiles.model.layout import Layout
from mightytiles.rules.rule_sets import DEAD, RULE_SETS
from mightytiles.rules.seams import seams_of, takes
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Want
from mightytiles.search.pile import Piece, Pile, borrowed_cells, piles_for
from mightytiles.tiles.stock import Demand, Stock

Changes = Mapping[int, Piece]


class Tabletop:
    def __init__(
        self, layout: Layout, pile: Pile, opened: Collection[Cell], keeps_picks: bool
    ) -> None:
        self.layout, self.pile, self.board = layout, pile, layout.board
        self.scene, self.seams, self.stock = Scene(layout), seams_of(layout), Stock(pile.counts)
        self.meeting, borrowed = RULE_SETS[layout.rules].meeting, borrowed_cells(layout)
        self.free = bits(self.board.index_of[cell] for cell in opened)
        demands = {face: pile.demand(face) for face in set(self.scene.faces)}
        self.pieces: list[Piece] = []
        for cell, face, kind in zip(
            self.board.cells, self.scene.faces, layout.classes, strict=True
        ):
            demand = pile.borrowed if cell in borrowed else demands[face]
            lot = pile.lot_of.get(layout.supply.picks.get(cell, -1), -1)
            is_on_the_table = keeps_picks and cell not in opened and lot in demand
            self.pieces.append(Piece(face, kind, (lot,) if is_on_the_table else demand))
        needs = Counter(piece.demand for piece in self.pieces).items()
        self.missing = sum(number - self.stock.take(demand, number) for demand, number in needs)

    @classmethod
    def of(cls, layout: Layout, opened: Collection[Cell]) -> "Tabletop":
        """Only the `opened` cells change. The others keep their very tiles, if they can."""
        for keeps_picks in (True, False):
            for pile in piles_for(layout):
                if not (top := cls(layout, pile, opened, keeps_picks)).missing:
                    return top
        top.free = 0
        return top

    def as_layout(self) -> Layout:
        return self.layout.with_faces(dict(zip(self.board.cells, self.scene.faces, strict=True)))

    def misses(self, wants: Sequence[Want]) -> list[int]:
        return [want.miss(self.scene) for want in wants]

    def suits(self, index: int, piece: Piece) -> bool:
        """Whether the map stays legal with just this cell changed, stock aside."""
        old, new, around = self.pieces[index], piece.face, self.board.around[index]
        if not self.free >> index & 1 or old.face.edges != new.edges:
            return False
        if piece.kind == "sea" and index in self.scene.capitals:
            return False
        if piece.kind != old.kind and self.ends_a_river(index):
            return False
        mouths = new.edges & new.coast ^ new.edges & old.face.coast
        if any(
            around[e] != OUTSIDE and self.pieces[around[e]].kind != "sea" for e in EDGES_IN[mouths]
        ):
            return False
        if mouths & old.face.coast and OUTSIDE in around:  # the mouth would be on a side again
            return False
        if new.seams and new.seams & ~self.seams.allowed(index):
            return False
        facing = self.seams.facing(index) if self.pile.set_aside or self.layout.has_seams else 0
        return not (facing and facing & ~takes(new, self.scene.inventory))

    def ends_a_river(self, index: int) -> bool:
        return self.meeting(self.pieces[index].kind) != DEAD and any(
            other >= 0 and self.pieces[other].face.edges >> OPPOSITE[edge] & 1
            for edge, other in enumerate(self.board.around[index])
        )

    def change(self, changes: Changes) -> dict[int, Piece] | None:
        """Returns the changes that take it back, or None if the stock doesn't allow it."""
        old, taken = {index: self.pieces[index] for index in changes}, list[Demand]()
        for piece in old.values():
            self.stock.give_back(piece.demand)
        for piece in changes.values():
            if not self.stock.take(piece.demand):
                for demand in taken:
                    self.stock.give_back(demand)
                for was in old.values():
                    self.stock.take(was.demand)
                return None
            taken.append(piece.demand)
        for index, piece in changes.items():
            self.pieces[index] = piece
            self.scene.put(index, piece.face)
            self.seams.put(index, piece.face, self.scene.inventory)
        return old
