"""Give a map's shore the coast tiles that fit it."""

from collections import Counter
from collections.abc import Collection

from mightytiles.chance import Dice
from mightytiles.grid.board import OUTSIDE
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import EDGES_IN, mask_of
from mightytiles.model.layout import Layout
from mightytiles.rules.rule_sets import DEAD, RULE_SETS
from mightytiles.rules.seams import Seams, seams_of, takes
from mightytiles.search.pile import Piece, Pile, piles_for
from mightytiles.tiles.face import Face
from mightytiles.tiles.stock import Demand, Stock
from mightytiles.tiles.terrain import LOWLAND


def with_shore(
    layout: Layout, opened: Collection[Cell], dice: Dice, require: Collection[Face] = ()
) -> Layout:
    """Only `opened` cells change, and each keeps its river, its road and what it does for them."""
    if not layout.inventory.has_coasts or "sea" not in layout.classes:
        return layout
    shores = (_Shore(layout, pile, opened, require) for pile in piles_for(layout))
    return min(shores, key=lambda shore: shore.missing).laid(dice)


class _Shore:
    def __init__(
        self, layout: Layout, pile: Pile, opened: Collection[Cell], require: Collection[Face]
    ) -> None:
        self.layout, self.pile, self.board, self.require = layout, pile, layout.board, require
        self.inventory, self.stock = layout.inventory, Stock(pile.counts)
        self.faces = [layout.faces[cell] for cell in self.board.cells]
        self.seams: Seams = seams_of(layout)
        self.capitals = {self.board.index_of.get(p.capital) for p in layout.players if p.capital}
        self.free = [self.board.index_of[cell] for cell in sorted(opened)]
        self.demands = [self._demand(cell, cell not in opened) for cell in self.board.cells]
        needs = Counter(self.demands).items()
        self.missing = sum(number - self.stock.take(demand, number) for demand, number in needs)

    def laid(self, dice: Dice) -> Layout:
        """First the tiles that follow the water exactly, so that those find their places."""
        seaward = {index: edges for index in self.free if (edges := self._seaward(index))}
        order = dice.shuffled(seaward)
        for most_missed in range(3):
            for index in order if not self.missing else ():
                if not self.faces[index].coast:
                    self._lay_one(index, seaward[index], most_missed)
        return self.layout.with_faces(dict(zip(self.board.cells, self.faces, strict=True)))

    def _demand(self, cell: Cell, is_on_the_table: bool) -> Demand:
        demand = self.pile.demand(self.layout.faces[cell])
        lot = self.pile.lot_of.get(self.layout.supply.picks.get(cell, -1), -1)
        return (lot,) if is_on_the_table and lot in demand else demand

    def _seaward(self, index: int) -> int:
        classes = self.layout.classes
        around = enumerate(self.board.around[index] if classes[index] != "sea" else ())
        return mask_of(edge for edge, other in around if other >= 0 and classes[other] == "sea")

    def _lay_one(self, index: int, seaward: int, most_missed: int) -> None:
        old, around = self.faces[index], enumerate(self.board.around[index])
        wet = seaward | mask_of(edge for edge, other in around if other == OUTSIDE)
        pieces = [
            piece
            for face in self.pile.set_aside
            for piece in self.pile.turns[face]
            if piece.face.coast & seaward
            and not piece.face.coast & ~wet
            and (seaward & ~piece.face.coast).bit_count() <= most_missed
            and self._will_do(index, piece)
        ]
        pieces.sort(key=lambda p: (p.face.coast & ~seaward, p.face.terrain != old.terrain))
        self.stock.give_back(self.demands[index])
        for piece in pieces:
            if self.stock.take(piece.demand):
                self.faces[index], self.demands[index] = piece.face, piece.demand
                return
        self.stock.take(self.demands[index])

    def _will_do(self, index: int, piece: Piece) -> bool:
        old, new, inventory = self.faces[index], piece.face, self.inventory
        if (old.edges, old.road) != (new.edges, new.road) or piece.kind == "sea":
            return False
        if new.terrain != old.terrain and {old.terrain, new.terrain} & inventory.specials:
            return False
        if self.seams.facing(index) & ~takes(new, inventory):
            return False
        kind, meeting = inventory.class_of(old), RULE_SETS[self.layout.rules].meeting
        if piece.kind != kind and meeting(kind) != DEAD and self._ends_a_river(index):
            return False
        if index in self.capitals and piece.kind != kind and piece.kind not in LOWLAND:
            return False
        return not any(
            sum(inventory.is_named(face, name) for face in self.faces) == 1
            for name in self.require
            if inventory.is_named(old, name) and not inventory.is_named(new, name)
        )

    def _ends_a_river(self, index: int) -> bool:
        around = self.board.around
        return any(
            around[other][edge] == index
            for other in self.board.touching[index]
            for edge in EDGES_IN[self.faces[other].edges]
        )
