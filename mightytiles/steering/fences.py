"""Where the wants let each face lie."""

from collections.abc import Sequence

from mightytiles.grid.board import bits
from mightytiles.rules.wants.want import Want
from mightytiles.search.tabletop import Tabletop
from mightytiles.tiles.face import Face


def fences_of(table: Tabletop, wants: Sequence[Want]) -> dict[Face, int]:
    """The cells that each unturned face must keep off."""
    scene, fences = table.scene, dict.fromkeys(table.pile.turns, 0)
    for want in wants:
        limits = want.limits(scene)
        barred = scene.everywhere if limits.most == 0 else limits.barred
        for face in fences if barred or limits.forced else ():
            fences[face] |= barred if scene.is_named(face, want.what) else limits.forced
    for face in fences:
        if face.terrain in scene.inventory.specials:
            fences[face] |= bits(set(scene.capitals))
    return fences
