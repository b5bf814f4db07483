"""The build plan: which tile goes where, and in what order."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import networkx as nx

from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import EDGES_IN, WORDS
from mightytiles.model.layout import Layout
from mightytiles.rules.systems import System, waters_of
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Stack
from mightytiles.words import listed

_HANDFUL, _LONGEST_ROW = 8, 10


@dataclass(frozen=True)
class Step:
    number: int
    cell: Cell
    label: str
    face: Face  # as the grid writes it
    up: Face  # the face of the tile, which may be more exact than the grid's
    stack: Stack | None  # None where the stock is unchecked or short

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.label} {self.face}"

    @property
    def down(self) -> Face | None:
        if not self.stack or not self.stack.back:
            return None
        front, back = self.stack.front.face, self.stack.back.face
        return back if front.unturned() == self.up.unturned() else front

    @property
    def tile(self) -> str:
        if not self.stack:
            return f"any {self.up.in_words()}"
        return self.stack.in_words() + (f", from {self.stack.owner}" if self.stack.owner else "")

    @property
    def instruction(self) -> str:
        text = f"Take {self.tile}" + (f"; {self.up.in_words()} side up" if self.down else "")
        for feature, mask in self.face.features:
            edges = [WORDS[edge] for edge in EDGES_IN[mask]]
            verb = "the open water is on" if feature == "coast" else f"the {feature} touches"
            text += f"; {verb} the {listed(edges)} edge{'s' * (len(edges) > 1)}"
        return f"{text}."


@dataclass(frozen=True)
class Pick:
    """How many tiles to take from one stack."""

    stack: Stack | None
    faces_up: Counter[Face]

    @property
    def count(self) -> int:
        return self.faces_up.total()

    @property
    def sides_up(self) -> str:
        return listed(
            f"{number} with {face.in_words()} up" for face, number in self.faces_up.items()
        )

    @property
    def tile(self) -> str:
        return self.stack.in_words() if self.stack else next(iter(self.faces_up)).in_words()


def steps_for(layout: Layout, order: str, only: Iterable[Cell] | None = None) -> list[Step]:
    board, tiles = layout.board, layout.assignment.tiles
    first = [index for walk in river_walks(layout) for index in walk] if order == "rivers" else []
    cells = [board.cells[index] for index in _row_by_row(layout, first)]
    wanted = set(cells if only is None else only)
    steps = []
    for number, cell in enumerate((cell for cell in cells if cell in wanted), start=1):
        face, offer = layout.faces[cell], tiles.get(cell)
        up = face.on(offer.written.face.terrain) if offer else face
        stack = layout.inventory.stacks[offer.stack] if offer else None
        steps.append(Step(number, cell, layout.label(cell), face, up, stack))
    return steps


def picks_for(steps: Iterable[Step], layout: Layout) -> list[Pick]:
    """In the inventory's order, then the faces that have no tile."""
    ups: dict[Stack | Face, Counter[Face]] = {stack: Counter() for stack in layout.inventory.stacks}
    for step in steps:
        ups.setdefault(step.stack or step.up.unturned(), Counter())[step.up.unturned()] += 1
    return [Pick(key if isinstance(key, Stack) else None, up) for key, up in ups.items() if up]


def spares_of(layout: Layout) -> list[tuple[int, Stack]]:
    used = Counter(offer.stack for offer in layout.assignment.tiles.values())
    spares = ((stack.count - used[row], stack) for row, stack in enumerate(layout.inventory.stacks))
    return [(count, stack) for count, stack in spares if count]


def stages_of(steps: Sequence[Step], order: str) -> list[list[Step]]:
    """A row or a handful at a time, each close enough together to share one picture."""
    runs = [list(steps)]
    if order == "rows":
        runs = [list(row) for _, row in groupby(steps, key=lambda step: step.cell[0])]
    stages: list[list[Step]] = []
    for run in runs:
        parts = -(-len(run) // (_LONGEST_ROW if order == "rows" else _HANDFUL))
        for part in range(parts):
            handful = run[len(run) * part // parts : len(run) * (part + 1) // parts]
            if not stages or len(stages[-1]) + len(handful) > _HANDFUL:
                stages.append([])
            for step in handful:
                if not _close_together([*stages[-1], step]):
                    stages.append([])
                stages[-1].append(step)
    return stages


def _close_together(steps: Sequence[Step]) -> bool:
    rows = [step.cell[0] for step in steps]
    across = [2 * step.cell[1] + step.cell[0] for step in steps]
    return max(rows) - min(rows) <= 7 and max(across) - min(across) <= 20


def walk_along(system: System) -> list[int]:
    """Its cells in the order that a finger would follow, from a source or a mouth."""
    ends = [*system.sources, *system.mouths, *system.dead_ends]
    return list(nx.dfs_preorder_nodes(system.graph, ends[0][0] if ends else system.indexes[0]))


def river_walks(layout: Layout) -> list[list[int]]:
    return [walk_along(system) for system in waters_of(layout).systems()]


def _row_by_row(layout: Layout, first: list[int]) -> list[int]:
    """Always the earliest cell, in reading order, that touches a tile laid in this way."""
    touching, laid = layout.board.touching, dict.fromkeys(first)
    reached: set[int] = set()
    for start in range(len(touching)):
        queue = [start]
        while queue:
            if (index := heapq.heappop(queue)) not in reached:
                reached.add(index)
                laid[index] = None
                for other in touching[index]:
                    heapq.heappush(queue, other)
    return list(laid)
