"""The problems of the outline, and of what stands on it."""

from collections.abc import Iterator

import networkx as nx

from mightytiles.grid.board import Board
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import NE, NW, W
from mightytiles.layout import Layout
from mightytiles.rules.report import Problem, problem_at
from mightytiles.tiles.face import UNDECIDED
from mightytiles.words import listed


def outline_problems(layout: Layout) -> Iterator[Problem]:
    for piece in _loose_pieces(layout.board):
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


def _loose_pieces(board: Board) -> list[list[Cell]]:
    """Every piece but the largest. The graph's nodes are unbroken runs within a row."""
    run_of: list[int] = []
    joins = set()
    for cell, around in enumerate(board.around):
        run = run_of[-1] if around[W] >= 0 else cell
        run_of.append(run)
        for above in (around[NW], around[NE]):
            if above >= 0:
                joins.add((run, run_of[above]))
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(dict.fromkeys(run_of))
    graph.add_edges_from(joins)
    piece_of = {run: n for n, runs in enumerate(nx.connected_components(graph)) for run in runs}
    pieces: dict[int, list[Cell]] = {}
    for place, run in zip(board.cells, run_of, strict=True):
        pieces.setdefault(piece_of[run], []).append(place)
    return sorted(pieces.values(), key=len, reverse=True)[1:]
