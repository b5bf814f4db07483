"""The faces to assume where no inventory is given."""

from collections.abc import Iterable
from dataclasses import replace

from mightytiles.limits import MAX_CELLS
from mightytiles.tiles.face import SHAPES, UNDECIDED, USUAL_COMPOUNDS, Face
from mightytiles.tiles.inventory import Inventory, Stack, WrittenFace

EVERYDAY_ROADS = [Face("plains", road=edges).unturned() for edges in (*SHAPES.values(), 1)]


def unlimited(faces: Iterable[Face], inventory: Inventory) -> Inventory:
    """Plenty of every everyday face, in about a box's proportions, and of these faces too."""
    shares = {Face("river", SHAPES["straight"]): 18, Face("river", SHAPES["bend"]): 18}
    shares |= {Face("farmland"): 18, Face("woods"): 12, Face("plains"): 12}
    shares |= {Face("swamp"): 6, Face("mountain"): 6, Face("river", SHAPES["fork"]): 2}
    for face in faces:
        if face != UNDECIDED:
            shares.setdefault(face.unturned(), 1)
        for road in (SHAPES["straight"], SHAPES["bend"]) if face.road and not face.edges else ():
            shares.setdefault(Face(face.terrain, road=road), 1)
        if face.coast:
            shares.setdefault(Face("sea"), 1)
    stacks = tuple(Stack(share * MAX_CELLS, WrittenFace(face)) for face, share in shares.items())
    return replace(inventory, stacks=stacks)


def everyday_faces(inventory: Inventory) -> list[Face]:
    """What there is to paint with, where the stock is unlimited."""
    lands = [Face(name) for name, like in inventory.classes.items() if like != "river"]
    own = [name for name, like in inventory.classes.items() if like == "river" != name]
    return [
        *lands,
        *(Face("river", edges) for edges in SHAPES.values()),
        *(Face(name, SHAPES["straight"]) for name in own),
        *EVERYDAY_ROADS,
        *(Face("plains", coast=edges).unturned() for edges in (1, 3, 7)),
        *USUAL_COMPOUNDS.values(),
    ]
