"""Special terrain is never filler, so a search is handed only as much of it as it must use."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from mightytiles.grid.cells import Cell
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory, stacks_in
from mightytiles.tiles.stock import Demand, Stock


def rationed(
    inventory: Inventory,
    size: int,
    typed: Mapping[Cell, Face],
    picks: Mapping[Cell, int],
    require: Mapping[Face, int],
) -> Inventory:
    """Without the special faces that a map of this size, with these faces, can do without."""
    withheld = inventory.specials - set(inventory.dice or ())
    ordinary = inventory.stacks_with(f for f in inventory.offers if f.terrain not in withheld)
    special = tuple(sorted(set(inventory.stacks_with(inventory.offers)).difference(ordinary)))
    if not any(face.terrain in withheld for face in inventory.offers):
        return inventory
    demands = {face: stacks_in(inventory.fillers_of(face)) for face in set(typed.values())}
    needs = Counter[Demand]()
    for cell, face in typed.items():
        needs[(picks[cell],) if picks.get(cell) in demands[face] else demands[face]] += 1
    for name, least in require.items():
        shown = sum(inventory.is_named(face, name) for face in typed.values())
        needs[inventory.stacks_with(inventory.faces_named(name))] += max(least - shown, 0)
    stock = Stock(inventory.counts)
    for demand, number in needs.items():
        size -= stock.take(tuple(sorted(demand, key=special.__contains__)), number)
    size -= stock.take(ordinary, max(size, 0))
    stock.take(special, max(size, 0))
    stacks = list(inventory.stacks)
    for row in special:
        stacks[row] = replace(stacks[row], count=stacks[row].count - stock.free_in(row))
    asked = {face.terrain for face in demands}
    for name, least in require.items():
        faces = inventory.faces_named(name)
        if inventory.tiles_with(face for face in faces if face.terrain not in withheld) < least:
            asked.update(face.terrain for face in faces)
    for row in ordinary:
        sides = [s for s in stacks[row].faces if s.face.terrain not in withheld - asked]
        if len(sides) < len(stacks[row].faces):
            stacks[row] = replace(stacks[row], front=sides[0], back=None)
    return replace(inventory, stacks=tuple(stacks))
