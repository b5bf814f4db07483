"""Whole worlds, with no stock."""

from dataclasses import dataclass

from mightytiles.api.results import Result, recorded, seed_or_new
from mightytiles.chance import Dice
from mightytiles.climate.passes import flat_world
from mightytiles.climate.settings import Climate
from mightytiles.errors import InputError
from mightytiles.grid.board import Board
from mightytiles.grid.cells import columns_and_rows
from mightytiles.grid.outlines import parse_shape
from mightytiles.model.layout import Layout
from mightytiles.rules.checker import passed


@dataclass
class MadeWorld:
    result: Result
    stages: list[tuple[str, Layout]]  # after each pass


def make_world(
    shape: str, seed: int | None, climate: Climate, title: str | None = None
) -> MadeWorld:
    outline, seed = parse_shape(shape), seed_or_new(seed)
    dice = Dice(seed)
    board = Board(outline.cells(dice))
    columns, rows = columns_and_rows(board.cells)
    if columns < 10 or rows < 8:
        raise InputError(
            f"{outline} is too small for a world, which needs at least 10 × 8. "
            "For a map of that size, use: mightytiles generate --method world"
        )
    stages = [
        (name, Layout.of(dict(zip(board.cells, world.faces(), strict=True)), rules="rulebook"))
        for name, world in flat_world(board, climate, dice)
    ]
    layout = stages[-1][1].changed(title=title or "", sides=board.sides)
    layout = recorded(
        layout, "world", seed, {"shape": str(outline), **climate.chosen(), "title": title}
    )
    return MadeWorld(Result(layout, passed(layout)), stages)
