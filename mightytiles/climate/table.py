"""The passes on a table-sized outline. A world scaled down would have no rivers and no rain,
so here everything starts as land, and the rim counts as coast."""

import heapq

from mightytiles.chance import Dice
from mightytiles.climate.land import chunk
from mightytiles.climate.rivers import RiverPlan, run_rivers
from mightytiles.climate.settings import BANDS, USUAL_BAND, Climate
from mightytiles.climate.surface import board_surface, world_of_heights
from mightytiles.climate.weathering import erode, freeze_poles, let_it_rain, set_temperature
from mightytiles.grid.board import Board
from mightytiles.tiles.face import Face


def table_wish(
    board: Board, climate: Climate, band: str | None, rivers: int, sea_tiles: int, dice: Dice
) -> list[Face]:
    surface = board_surface(board, *(BANDS[band] if band else USUAL_BAND))
    heights, everywhere, raised = [1] * len(board), set(range(len(board))), set[int]()
    while 5 * len(raised) < len(board):
        start, steps = dice.below(len(board)), 1 + dice.below(3)
        for index in chunk(surface, start, steps, False, everywhere, dice):
            heights[index] += 1
            raised.add(index)
    seas = min(sea_tiles, len(board) * (3 - climate.level("land")) // 10)
    _flood(board, heights, seas, climate.coast == "round", dice)
    world = world_of_heights(surface, heights)
    set_temperature(world, climate, dice)
    let_it_rain(world, climate, dice)
    erode(world, climate, dice, lakes=sea_tiles > seas)
    made = run_rivers(world, RiverPlan(rivers, 3, rim_is_coast=True), dice)
    inland = [c for c, depth in enumerate(board.depth) if depth and world.terrains[c] != "sea"]
    if made < rivers and inland:
        run_rivers(world, RiverPlan(rivers - made, 3, rim_is_coast=True), dice, inland)
    freeze_poles(world, dice)
    return world.faces()


def _flood(board: Board, heights: list[int], seas: int, is_round: bool, dice: Dice) -> None:
    """Let the sea in over the lowest ground from one place on the rim: a bay, or a long shore."""
    if not seas:
        return
    low_rim = [c for c, depth in enumerate(board.depth) if not depth and heights[c] == 1]
    queue = [(0, 0, dice.choice(low_rim))] if low_rim else []
    while queue and seas:
        _, steps, index = heapq.heappop(queue)
        if heights[index] == 1:
            heights[index], seas = 0, seas - 1
            for other in board.touching[index]:
                reluctance = board.depth[other] * (1 if is_round else 6)
                heapq.heappush(queue, (steps + 1 + reluctance, steps + 1, other))
