"""Give a map's shore the coast tiles that fit it."""

from collections.abc import Collection, Sequence
from operator import le

from mightytiles.chance import Dice
from mightytiles.grid.board import OUTSIDE, indexes_in
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import mask_of
from mightytiles.model.layout import Layout
from mightytiles.rules.wants.want import Want
from mightytiles.search.pile import Piece
from mightytiles.search.tabletop import Tabletop
from mightytiles.tiles.terrain import LOWLAND


def with_shore(
    layout: Layout, opened: Collection[Cell], dice: Dice, wants: Sequence[Want] = ()
) -> Layout:
    """First the tiles that follow the water exactly, so that those find their places."""
    if not layout.inventory.has_coasts or "sea" not in layout.classes:
        return layout
    top = Tabletop.of(layout, opened)
    misses = top.misses(wants)
    shore = [i for i in dice.shuffled(indexes_in(top.free)) if _seaward(top, i)]
    for most_missed in range(3):
        for index in shore:
            for piece in () if top.pieces[index].face.coast else _fitting(top, index, most_missed):
                if undo := top.change({index: piece}):
                    if all(map(le, top.misses(wants), misses)):
                        break
                    top.change(undo)
    return top.as_layout()


def _seaward(top: Tabletop, index: int) -> int:
    classes = top.scene.classes
    around = enumerate(top.board.around[index] if classes[index] != "sea" else ())
    return mask_of(edge for edge, other in around if other >= 0 and classes[other] == "sea")


def _fitting(top: Tabletop, index: int, most_missed: int) -> list[Piece]:
    pile, old, seaward = top.pile, top.pieces[index], _seaward(top, index)
    wet = seaward | mask_of(
        e for e, other in enumerate(top.board.around[index]) if other == OUTSIDE
    )

    def may_replace(new: Piece) -> bool:
        if new.face.terrain != old.face.terrain and (pile.is_special(old) or pile.is_special(new)):
            return False
        is_firm = index not in top.scene.capitals or new.kind in (old.kind, *LOWLAND)
        return is_firm and new.kind != "sea" and top.suits(index, new)

    pieces = [
        piece
        for face in pile.set_aside
        for piece in pile.turns[face]
        if piece.face.coast & seaward
        and not piece.face.coast & ~wet
        and (seaward & ~piece.face.coast).bit_count() <= most_missed
        and may_replace(piece)
    ]
    return sorted(
        pieces, key=lambda p: (p.face.coast & ~seaward, p.face.terrain != old.face.terrain)
    )
