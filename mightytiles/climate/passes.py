"""The six passes in order, for a flat world or a globe."""

from collections.abc import Iterator, Sequence

from mightytiles.chance import Dice
from mightytiles.climate.land import raise_land
from mightytiles.climate.rivers import RiverPlan, run_rivers
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import Surface, World, board_surface, world_of_heights
from mightytiles.climate.weathering import erode, freeze_poles, let_it_rain, set_temperature
from mightytiles.grid.board import Board
from mightytiles.grid.cells import column_of, moved

Stages = Iterator[tuple[str, World]]  # the same world, as each pass leaves it


def weather(surface: Surface, heights: Sequence[int], climate: Climate, dice: Dice) -> Stages:
    world = world_of_heights(surface, heights)
    yield "Land", world
    set_temperature(world, climate, dice)
    yield "Temperature", world
    let_it_rain(world, climate, dice)
    yield "Rain", world
    erode(world, climate, dice)
    yield "Erosion", world
    rivers = surface.scaled(2 * (climate.level("land") + climate.level("climate")) + 6)
    run_rivers(world, RiverPlan(rivers), dice)
    yield "Rivers", world
    freeze_poles(world, dice)
    yield "Poles", world


def flat_world(board: Board, climate: Climate, dice: Dice) -> Stages:
    surface = board_surface(board, 0, 49)
    inland = [index for index, depth in enumerate(board.depth) if depth >= 2]
    heights = raise_land(surface, inland, climate, dice) if inland else [0] * len(board)
    return weather(surface, _centred(board, heights), climate, dice)


def _centred(board: Board, heights: list[int]) -> list[int]:
    """The land, moved as near the middle as it goes without touching the outer two rings."""
    land = {board.cells[index]: height for index, height in enumerate(heights) if height}
    if not land:
        return heights

    def middle(values: list[int]) -> int:
        return (min(values) + max(values)) // 2

    rows = middle([r for r, _ in board.cells]) - middle([r for r, _ in land])
    columns = middle(list(map(column_of, board.cells))) - middle(list(map(column_of, land)))
    inland = {cell for cell, depth in zip(board.cells, board.depth, strict=True) if depth >= 2}
    for share in (4, 3, 2, 1):
        down = int(rows * share / 8) * 2
        offset = down, int(columns * share / 4) - down // 2
        shifted = {moved(cell, offset): height for cell, height in land.items()}
        if inland.issuperset(shifted):
            return [shifted.get(cell, 0) for cell in board.cells]
    return heights
