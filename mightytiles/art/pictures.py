"""A map with nothing round it: whole, or part-built."""

from collections.abc import Collection, Sequence
from functools import cache

from mightytiles.art.map_art import MapArt
from mightytiles.drawing.geometry import CORNERS, Frame, extent, frame_for
from mightytiles.drawing.shapes import (
    INK,
    PAPER,
    RULE,
    Box,
    Page,
    Path,
    Shape,
    Stamp,
    Symbol,
    polygon,
)
from mightytiles.grid.cells import Cell, label_to_cell
from mightytiles.model.layout import Layout
from mightytiles.rules.report import Report

_MOST_CELLS_IN_A_PLAN = 200


def bare_picture(cells: Collection[Cell], radius: float, margin: float) -> tuple[Page, Frame]:
    """An empty page that just holds these cells."""
    _, _, width, height = extent(cells)
    page = Page(width * radius + 2 * margin, height * radius + 2 * margin)
    return page, frame_for(cells, Box(0, 0, page.width, page.height), radius)


def problem_cells(layout: Layout, report: Report) -> list[list[Cell]]:
    cells = (
        [label_to_cell(label, layout.ground.shifted) for label in p.cells] for p in report.problems
    )
    return [[cell for cell in group if cell in layout.faces] for group in cells]


def plan_picture(art: MapArt, box: Box, laid: Collection[Cell], new: Sequence[Cell]) -> list[Shape]:
    """A thumbnail: what is laid in grey, and the new tiles dark. A large map shows only a part."""
    cells: Collection[Cell] = art.layout.faces
    if len(cells) > _MOST_CELLS_IN_A_PLAN or (frame := frame_for(cells, box, 9)).radius < 2:
        frame = frame_for(new, box, 3)
        cells = [cell for cell in frame.cells_in(box) if cell in art.layout.faces]
    shown = [(2 if cell in new else cell in laid, frame.at(cell)) for cell in cells]
    return [Stamp(_plan_hex(state), *at, frame.radius / 100) for state, at in shown]


@cache
def _plan_hex(state: int) -> Symbol:
    fill, line = ((PAPER, RULE), ("#cfcfcf", PAPER), (INK, PAPER))[state]
    return Symbol((Path(polygon(CORNERS), fill, line, 10),))
