"""Repair a layout, or build a part of a larger one."""

from dataclasses import dataclass

from mightytiles.api.inputs import Tiles
from mightytiles.api.results import Result, recorded
from mightytiles.chance import Dice
from mightytiles.grid.cells import Cell
from mightytiles.grid.outlines import parse_shape
from mightytiles.model.layout import Layout
from mightytiles.repairing.fit import fit, fit_terrains
from mightytiles.repairing.window import cut_window, refuse_too_few_tiles
from mightytiles.rules.checker import passed
from mightytiles.search.budget import Budget
from mightytiles.words import counted


@dataclass
class Repair:
    result: Result
    cells: list[Cell]
    changes: list[str]
    summary: str


def repair(layout: Layout, tiles: Tiles | None = None) -> Repair:
    """`tiles` is only for the record; the layout has its inventory already."""
    # A repair has no other seed to try, so it gets longer.
    fixed, cells, proved = fit(layout, Budget.for_cells(len(layout.faces), times=2))
    if cells or not fixed.provenance.made:
        fixed = recorded(fixed, "repair LAYOUT", None, {"inventory": tiles and tiles.sources})
    changes = []
    for cell in cells:
        was, now = layout.faces[cell], fixed.faces[cell]
        verb = "turn {} to {}" if was.unturned() == now.unturned() else "swap {} for {}"
        changes.append(f"{layout.label(cell)}: {verb.format(was, now)}")
    summary = "The layout is legal as it is; nothing was changed."
    if cells:
        least = (
            "which is proved the least"
            if proved
            else "the fewest found; it is not proved the least"
        )
        summary = f"{counted(len(cells), 'cell')} changed, {least}."
    return Repair(Result(fixed, passed(fixed)), cells, changes, summary)


def build_window(layout: Layout, centre: str, shape: str, tiles: Tiles | None) -> Result:
    outline, middle = parse_shape(shape), layout.tile_at(centre)
    window, notices = cut_window(layout, middle, outline, Dice(0)), list[str]()
    budget = Budget.for_cells(len(window.faces))
    if window.inventory.stacks:
        refuse_too_few_tiles(outline, window.inventory)
        window, notices = fit_terrains(window, budget)
    else:
        window = fit(window, budget).layout
    options = {
        "inventory": tiles and tiles.sources,
        "window": layout.label(middle),
        "shape": str(outline),
    }
    window = recorded(window.with_sides_stated(), "repair LAYOUT", None, options)
    return Result(window, passed(window), notices)
