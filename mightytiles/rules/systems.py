"""The river graph: which ends link, and which cells make up each system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx

from mightytiles.grid.board import CORNER, HOLE, OUTSIDE, Board
from mightytiles.grid.edges import EDGES_IN, OPPOSITE
from mightytiles.model.layout import Layout
from mightytiles.rules.rule_sets import RULE_SETS, RuleSet

End = tuple[int, int]  # (cell number, edge)


@dataclass
class System:
    cells: list[int]
    graph: "nx.Graph[int]"  # of the whole map
    mouths: list[End] = field(default_factory=list)
    sources: list[End] = field(default_factory=list)
    dead_ends: list[End] = field(default_factory=list)

    @property
    def loop(self) -> list[int]:
        """The cells of one cycle, if there is any."""
        links = sum(len(self.graph[cell]) for cell in self.cells) // 2
        if links < len(self.cells):
            return []
        return [link[0] for link in nx.find_cycle(self.graph, self.cells[0])]


class Waters(NamedTuple):
    """A map as the river rules see it: each cell's class and river edges."""

    board: Board
    classes: list[str]
    edges: list[int]
    rules: RuleSet

    def meets(self, cell: int, edge: int) -> str:
        """What a river end is: "link", "mouth", "source" or "dead"."""
        other = self.board.around[cell][edge]
        if other < 0:
            return "dead" if other == HOLE else "mouth"
        there = self.classes[other]
        if there == "swamp" or self.edges[other] >> OPPOSITE[edge] & 1:
            return "link"
        if there == "sea":
            return "mouth"
        return "source" if there == "mountain" and self.rules.mountain_sources else "dead"

    def faces_undecided(self, end: End) -> bool:
        other = self.board.around[end[0]][end[1]]
        return other >= 0 and self.classes[other] == "?"

    def dead_ends_at(self, cell: int) -> Iterator[End]:
        """The dead ends of a cell, and those that run into it."""
        for edge, other in enumerate(self.board.around[cell]):
            if self.edges[cell] >> edge & 1 and self.meets(cell, edge) == "dead":
                yield cell, edge
            back = OPPOSITE[edge]
            if other >= 0 and self.edges[other] >> back & 1 and self.meets(other, back) == "dead":
                yield other, back

    def side_of(self, mouth: End) -> int:
        cell, edge = mouth
        return self.board.rim[mouth] if self.board.around[cell][edge] == OUTSIDE else CORNER

    def systems(self) -> list[System]:
        graph: nx.Graph[int] = nx.Graph()
        wet = [cell for cell, edges in enumerate(self.edges) if edges]
        ends = {(cell, e): self.meets(cell, e) for cell in wet for e in EDGES_IN[self.edges[cell]]}
        graph.add_nodes_from(wet)
        graph.add_edges_from(
            (cell, self.board.around[cell][edge])
            for (cell, edge), kind in ends.items()
            if kind == "link"
        )
        systems = [System(sorted(cells), graph) for cells in nx.connected_components(graph)]
        system_of = {cell: system for system in systems for cell in system.cells}
        for end, kind in ends.items():
            system = system_of[end[0]]
            if kind == "mouth":
                system.mouths.append(end)
            elif kind == "dead":
                system.dead_ends.append(end)
            if kind == "source" or self.edges[end[0]].bit_count() == 1:
                system.sources.append(end)
        return systems

    def faults(self, system: System) -> Iterator[tuple[str, Sequence[int]]]:
        """The codes that a whole system earns, each with the cells to blame."""
        if loop := system.loop:
            yield "river-loop", loop
        elif not system.dead_ends:
            sides = {self.side_of(mouth) for mouth in system.mouths}
            for code in self.rules.fault(
                len(system.mouths),
                one_side=len(sides) == 1 and CORNER not in sides,
                has_swamp=any(self.classes[cell] == "swamp" for cell in system.cells),
                has_source=bool(system.sources),
            ):
                yield code, system.cells


def waters_of(layout: Layout) -> Waters:
    faces = [layout.faces[cell] for cell in layout.board.cells]
    known = layout.inventory.classes
    classes = ["river" if edges else known.get(terrain, "?") for terrain, edges in faces]
    return Waters(layout.board, classes, [face.edges for face in faces], RULE_SETS[layout.rules])
