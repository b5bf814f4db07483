"""What the passes run on: cells, their neighbours, and rows of latitude."""

from collections.abc import Sequence
from dataclasses import dataclass

from mightytiles.grid.board import Board
from mightytiles.grid.edges import OPPOSITE
from mightytiles.tiles.face import Face

USUAL_CELLS = 80 * 50  # the size that the numbers of the passes are for
NOT_POLAR = 3


@dataclass(frozen=True)
class Surface:
    around: Sequence[Sequence[int]]  # six neighbours, clockwise; negative where there is none
    rows: Sequence[Sequence[int]]  # each from west to east
    latitudes: Sequence[int]  # of each row, from 0 to 49
    from_pole: Sequence[int]  # of each row: 0 is polar, 1 and 2 are the fringe

    def __len__(self) -> int:
        return len(self.around)

    def scaled(self, count: int) -> int:
        return max((count * len(self) + USUAL_CELLS // 2) // USUAL_CELLS, 1)

    def onward(self, previous: int, index: int) -> int:
        """The edge of `index` that is straight ahead for someone who came from `previous`."""
        return OPPOSITE[self.around[index].index(previous)]


@dataclass
class World:
    surface: Surface
    terrains: list[str]
    rivers: list[int]  # each cell's river edges

    def faces(self) -> list[Face]:
        return list(map(Face, self.terrains, self.rivers))

    def beside(self, index: int, *terrains: str) -> bool:
        return any(o >= 0 and self.terrains[o] in terrains for o in self.surface.around[index])


def world_of_heights(surface: Surface, heights: Sequence[int]) -> World:
    terrains = [("sea", "plains", "hills", "mountain")[min(height, 3)] for height in heights]
    return World(surface, terrains, [0] * len(surface))


def board_surface(board: Board, north: int, south: int) -> Surface:
    """A flat map whose first and last rows lie at these latitudes."""
    by_row: dict[int, list[int]] = {}
    for index, (r, _) in enumerate(board.cells):
        by_row.setdefault(r, []).append(index)
    last = len(by_row) - 1
    span = south - north
    latitudes = [
        north + ((span * row + last // 2) // last if last else span // 2) for row in range(last + 1)
    ]
    from_pole = [
        min(row if north == 0 else NOT_POLAR, last - row if south == 49 else NOT_POLAR)
        for row in range(last + 1)
    ]
    return Surface(board.around, list(by_row.values()), latitudes, from_pole)
