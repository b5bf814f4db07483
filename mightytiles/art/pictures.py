"""A map with nothing round it: whole, or part-built."""

from collections.abc import Collection, Sequence

from mightytiles.art.map_art import MapArt
from mightytiles.drawing.geometry import Frame, extent, frame_for
from mightytiles.drawing.shapes import Box, Page, Shape
from mightytiles.grid.cells import Cell, label_to_cell
from mightytiles.model.layout import Layout
from mightytiles.rules.report import Report

WINDOW_RADIUS = 14.0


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


def stage_picture(
    art: MapArt, box: Box, laid: Collection[Cell], new: Sequence[Cell], whole: bool
) -> list[Shape]:
    frame = frame_for(art.layout.faces, box, 26) if whole else frame_for(new, box, WINDOW_RADIUS)
    return art.progress(frame, art.layout.faces if whole else frame.cells_in(box), laid, new)
