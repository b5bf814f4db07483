"""The road graph: which tiles and towns each network joins."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import networkx as nx

from mightytiles.grid.board import OUTSIDE, Board
from mightytiles.grid.edges import EDGES_IN, OPPOSITE
from mightytiles.model.layout import Layout
from mightytiles.tiles.face import Face


class Network(NamedTuple):
    indexes: list[int]  # its road tiles, and the towns that they end against
    graph: "nx.Graph[int]"  # of the whole map
    start: int  # for tracing it: where it comes on to the map, or else ends


def networks_of(layout: Layout) -> list[Network]:
    faces = [layout.faces[cell] for cell in layout.board.cells] if layout.has_seams else []
    return traced(layout.board, faces, layout.inventory.towns)


def traced(board: Board, faces: Sequence[Face], towns: Collection[str]) -> list[Network]:
    """Roads that end against a town are joined through it. Towns that only touch are not."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(index for index, face in enumerate(faces) if face.road)
    ends = [(i, edge, board.around[i][edge]) for i in graph for edge in EDGES_IN[faces[i].road]]
    graph.add_edges_from(
        (index, other)
        for index, edge, other in ends
        if other >= 0 and (faces[other].terrain in towns or faces[other].road >> OPPOSITE[edge] & 1)
    )
    on_rim = {index for index, _, other in ends if other == OUTSIDE}
    return [
        Network(indexes, graph, min(indexes, key=lambda i: (i not in on_rim, len(graph[i]))))
        for indexes in map(sorted, nx.connected_components(graph))
    ]
