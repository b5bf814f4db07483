"""What lies inside a hex, made on demand.

Saved globes depend on every number in this file: change one, and campaigns lose their ground.
A figure is made from its hex and that hex's neighbours alone, so the order of visits can't matter.
"""

import hashlib
import heapq
from itertools import pairwise
from typing import NamedTuple

from mightytiles.chance import Dice
from mightytiles.globe.address import Address
from mightytiles.globe.figure import (
    CELL_OF,
    CROSSINGS,
    NEXT_FIGURE,
    NUMBER_OF,
    side_beyond,
    side_for,
)
from mightytiles.globe.planet import Globe
from mightytiles.grid.cells import Cell, distance, neighbours
from mightytiles.grid.edges import EDGES_IN, OPPOSITE
from mightytiles.tiles.face import Face

# What else is found in patches within each terrain.
PATCHES = {
    "mountain": ("hills", "hills", "woods"),
    "hills": ("mountain", "woods", "grassland"),
    "woods": ("grassland", "hills", "swamp"),
    "jungle": ("woods", "swamp", "hills"),
    "swamp": ("jungle", "grassland", "woods"),
    "grassland": ("plains", "woods", "hills"),
    "plains": ("grassland", "woods", "hills"),
    "desert": ("plains", "hills"),
    "tundra": ("arctic", "hills"),
    "arctic": ("tundra", "mountain"),
}
_PATCHES_A_FIGURE = 7


class Hex(NamedTuple):
    """A hex at any level, with all that its inside depends on."""

    address: Address
    face: Face
    beside: tuple[str, ...]  # the terrain across each edge


class Explorer:
    """Looks into one globe, and remembers only the figures that it has had to make."""

    def __init__(self, globe: Globe) -> None:
        self.globe = globe
        self.figures: dict[Address, dict[Cell, Face]] = {}

    def hex_at(self, address: Address) -> Hex:
        if not address.numbers:
            shape, faces = self.globe.shape, self.globe.faces
            own = shape.number[address.world_hex]
            around = shape.around(address.world_hex)
            beside = tuple(faces[own if other < 0 else other].terrain for other in around)
            return Hex(address, faces[own], beside)
        parent = self.hex_at(address._replace(numbers=address.numbers[:-1]))
        figure, cell = self.inside(parent), CELL_OF[address.numbers[-1]]
        by_side = _terrain_by_side(parent)
        beside = tuple(
            figure[other].terrain if other in figure else by_side[side_beyond(other)]
            for other in neighbours(cell)
        )
        return Hex(address, figure[cell], beside)

    def inside(self, parent: Hex) -> dict[Cell, Face]:
        if parent.address not in self.figures:
            name = f"{self.globe.seed}/{self.globe.size}/{parent.address}"
            dice = Dice(int.from_bytes(hashlib.sha256(name.encode()).digest()))
            self.figures[parent.address] = _with_river(_ground(parent, dice), parent, dice)
        return self.figures[parent.address]


def _terrain_by_side(parent: Hex) -> dict[int, str]:
    depth = len(parent.address.numbers)
    return {side_for(edge, depth): terrain for edge, terrain in enumerate(parent.beside)}


def _ground(parent: Hex, dice: Dice) -> dict[Cell, str]:
    own, by_side = parent.face.terrain, _terrain_by_side(parent)
    ground = dict.fromkeys(NUMBER_OF, own)
    cells = list(ground)
    for _ in range(_PATCHES_A_FIGURE if own in PATCHES else 0):
        cell, terrain = dice.choice(cells), dice.choice(PATCHES[own])
        for patch in (cell, dice.choice(neighbours(cell))):
            if patch in ground:
                ground[patch] = terrain
    creep = [44 + dice.below(10) for _ in range(6)]
    for (r, q), number in NUMBER_OF.items():
        # How far the cell lies toward each next figure: the border between them is at 75.
        toward = [2 * (r * dr + q * dq) + r * dq + q * dr for dr, dq in NEXT_FIGURE]
        side = toward.index(max(toward))
        ragged = toward[side] + dice.below(17) - 8
        if number[0] != "W" and ragged > creep[side] and by_side[side] != own:
            ground[r, q] = by_side[side]
    return ground


def _with_river(ground: dict[Cell, str], parent: Hex, dice: Dice) -> dict[Cell, Face]:
    """Each crossing leads to the river laid so far by the easiest way, so there is no loop."""
    edges: dict[Cell, int] = {}
    effort = {
        c: 2 + dice.below(6) for c in NUMBER_OF if distance(c, (0, 0)) <= 3 and parent.face.edges
    }
    depth = len(parent.address.numbers)
    gates = []
    for edge in EDGES_IN[parent.face.edges]:
        number, outward = CROSSINGS[side_for(edge, depth)]
        gate = neighbours(CELL_OF[number])[OPPOSITE[outward]]
        edges[CELL_OF[number]] = 1 << outward | 1 << OPPOSITE[outward]
        edges[gate] = 1 << outward
        gates.append(gate)
    if len(gates) == 1:
        gates.append((0, 0))
        ground[0, 0] = "hills"
    river = set(gates[:1])
    for gate in gates[1:]:
        way = _easiest_way(gate, river, effort)
        river.update(way)
        for here, there in pairwise(way):
            edge = neighbours(here).index(there)
            edges[here] = edges.get(here, 0) | 1 << edge
            edges[there] = edges.get(there, 0) | 1 << OPPOSITE[edge]
    ground |= {cell: parent.face.terrain for cell in edges if ground[cell] == "sea"}
    return {cell: Face(terrain, edges.get(cell, 0)) for cell, terrain in ground.items()}


def _easiest_way(start: Cell, goals: set[Cell], effort: dict[Cell, int]) -> list[Cell]:
    queue, seen = [(0, [start])], {start}
    while True:
        cost, way = heapq.heappop(queue)
        if way[-1] in goals:
            return way
        for cell in neighbours(way[-1]):
            if (cell in effort or cell in goals) and cell not in seen:
                seen.add(cell)
                heapq.heappush(queue, (cost + effort.get(cell, 0), [*way, cell]))
