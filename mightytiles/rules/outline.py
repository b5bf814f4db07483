"""The problems of the outline, and of what stands on it."""

from collections.abc import Iterator

from mightytiles.grid.cells import Cell
from mightytiles.model.layout import Layout
from mightytiles.rules.report import Problem, problem_at
from mightytiles.tiles.face import UNDECIDED
from mightytiles.words import listed


def outline_problems(layout: Layout) -> Iterator[Problem]:
    for piece in layout.board.loose_pieces:
        verb = "is" if len(piece) == 1 else "are"
        message = f"{layout.labels(piece)} {verb} not joined to the rest of the map."
        yield problem_at(layout, "map-split", piece, message)
    for hole in layout.board.holes:
        message = f"{layout.labels(hole)}: the map has a hole here."
        yield problem_at(layout, "map-hole", hole, message)


def capital_problems(layout: Layout) -> Iterator[Problem]:
    standing: dict[Cell, list[str]] = {}
    for player in layout.players:
        if player.capital:
            standing.setdefault(player.capital, []).append(player.name)
    for cell, names in standing.items():
        face = layout.faces.get(cell)
        if face is None:
            fault = f"the capital of {listed(names)} stands where there is no tile"
        elif face != UNDECIDED and layout.inventory.class_of(face) == "sea":
            fault = f"the capital of {listed(names)} stands in the sea"
        elif len(names) > 1:
            fault = f"{listed(names)} have their capitals on the same cell"
        else:
            continue
        yield problem_at(layout, "capital-invalid", [cell], f"{layout.label(cell)}: {fault}.")
