"""Cells drawn at random, for events."""

from dataclasses import dataclass
from typing import Annotated

from mightytiles.chance import Dice, seed_or_new
from mightytiles.errors import ImpossibleError
from mightytiles.grid.cells import Cell
from mightytiles.limits import MAX_CELLS
from mightytiles.model.layout import Layout
from mightytiles.settings import Phrase, Request, Seed, whole
from mightytiles.tiles.notation import parse_face_name
from mightytiles.words import counted


@dataclass(frozen=True)
class PickRequest(Request):
    terrain: Phrase = None  # or a class, or a river's shape
    count: Annotated[int, whole(1, MAX_CELLS)] = 1
    seed: Seed = None


def pick_cells(layout: Layout, request: PickRequest) -> list[Cell]:
    """Distinct cells, each as likely as any other."""
    cells, inventory = sorted(layout.faces), layout.inventory
    terrain, count = request.terrain, request.count
    if terrain:
        name = parse_face_name(terrain, inventory.classes)
        cells = [cell for cell in cells if inventory.is_named(layout.faces[cell], name)]
    if count > len(cells):
        what = counted(len(cells), f"{terrain} cell" if terrain else "cell")
        raise ImpossibleError(f"Can't pick {count}: the map has {what}.")
    return Dice(seed_or_new(request.seed)).shuffled(cells)[:count]
