"""The aasen rules and the stock as an OR-Tools CP-SAT model, to measure the search against.

Each system is a tree, rooted at one of its mouths. A cell has one parent or is a root, and depth
grows away from the root, so there is no loop and no landlocked river. A system either has no
other mouth, or a marked path leads from its root to a mouth on another side.

The model is as small as the rules allow: plain cells that no river meets are one wildcard, and
stock is a flow of counts, not of single tiles. It leaves out sea, roads, coasts, tabs and
`allow`. Of the wants, it states counts, thirds and spacing, and with those every cell has a face.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ortools.sat.python import cp_model

from mightytiles import Layout
from mightytiles.grid.board import CORNER, HOLE, OUTSIDE
from mightytiles.grid.cells import distance
from mightytiles.grid.edges import OPPOSITE
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Want
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.inventory import stacks_in

# CP-SAT is timed with each of these, and the fastest counts.
SETTINGS: list[dict[str, object]] = [
    {"num_workers": 2},
    {"num_workers": 1, "cp_model_presolve": False, "linearization_level": 0}
    | {"cp_model_probing_level": 0, "symmetry_level": 0},
]
_SWAMP, _ANY_PLAIN = Face("swamp"), Face("any plain face")


class MapModel:
    def __init__(
        self, sketch: Layout, rivers: int | None = None, wants: Sequence[Want] = ()
    ) -> None:
        self.sketch, self.board, self.inventory = sketch, sketch.board, sketch.inventory
        self.wants = wants
        self.model: Any = cp_model.CpModel()
        self.shows = [self._faces_for(cell) for cell in range(len(self.board))]
        self.ends = [
            [
                self._any(on for face, on in shows.items() if face.edges >> edge & 1)
                for edge in range(6)
            ]
            for shows in self.shows
        ]
        self._stay_within_stock()
        roots = self._grow_trees()
        if rivers is not None:
            self.model.add(sum(roots) == rivers)
        for want in wants:
            self._state(want)

    def solve(self, seed: int, **parameters: object) -> Layout | None:
        solver = cp_model.CpSolver()
        solver.parameters.random_seed = seed
        for name, value in parameters.items():
            setattr(solver.parameters, name, value)
        status = solver.solve(self.model)
        if status == cp_model.INFEASIBLE:
            return None
        if status == cp_model.UNKNOWN:
            raise TimeoutError
        assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE), solver.status_name(status)
        faces = (
            next(face for face, on in shows.items() if solver.value(on)) for shows in self.shows
        )
        chosen = (UNDECIDED if face == _ANY_PLAIN else face for face in faces)
        return self.sketch.with_faces(dict(zip(self.board.cells, chosen, strict=True)))

    def _flag(self) -> Any:
        return self.model.new_bool_var("")

    def _any(self, exclusive: Any) -> Any:
        """A flag for one of some flags that exclude each other."""
        flag = self._flag()
        self.model.add_exactly_one([~flag, *exclusive])
        return flag

    def _faces_for(self, cell: int) -> dict[Face, Any]:
        faces = [self.sketch.faces[self.board.cells[cell]]]
        if faces == [UNDECIDED]:
            faces = [t for face in self.inventory.offers if face.edges for t in face.turns()]
            plain = [face for face in self.inventory.offers if not face.edges]
            faces += plain if self.wants else [_SWAMP, _ANY_PLAIN]
        shows = {face: self._flag() for face in faces}
        self.model.add_exactly_one(shows.values())
        return shows

    def _state(self, want: Want) -> None:
        model, cells, is_named = self.model, self.board.cells, self.inventory.is_named
        flags = [
            self._any(on for face, on in shows.items() if is_named(face, want.what))
            for shows in self.shows
        ]
        if want.form == "T in SIDE":
            model.add_bool_or(flags)
            third = Scene(self.sketch).third(want.side)
            model.add_bool_and([~flag for cell, flag in enumerate(flags) if not third >> cell & 1])
        elif "apart" in want.form:
            model.add(sum(flags) >= 2)
            for one, other in combinations(range(len(cells)), 2):
                if distance(cells[one], cells[other]) < (*want.numbers, 2)[0]:
                    model.add_bool_or([~flags[one], ~flags[other]])
        else:
            assert want.form in ("no T", "N T", "N-N T", "N+ T"), want
            numbers = want.numbers or (0,)
            model.add_linear_constraint(
                sum(flags), numbers[0], len(cells) if "+" in want.form else numbers[-1]
            )

    def _stay_within_stock(self) -> None:
        inventory, needs, drawn = self.inventory, defaultdict(list), defaultdict(list)
        plain = inventory.stacks_with(face for face in inventory.offers if not face.edges)
        for shows in self.shows:
            for face, on in shows.items():
                needs[face.unturned()].append(on)
        for face, flags in needs.items():
            stacks = plain if face == _ANY_PLAIN else stacks_in(inventory.fillers_of(face))
            amounts = [self.model.new_int_var(0, inventory.counts[s], "") for s in stacks]
            self.model.add(sum(amounts) == sum(flags))
            for stack, amount in zip(stacks, amounts, strict=True):
                drawn[stack].append(amount)
        for stack, amounts in drawn.items():
            self.model.add(sum(amounts) <= inventory.counts[stack])

    def _grow_trees(self) -> list[Any]:
        model, board, cells = self.model, self.board, range(len(self.board))
        never = model.new_constant(0)
        swamp = [shows.get(_SWAMP, never) for shows in self.shows]
        depth = [model.new_int_var(0, len(board), "") for _ in cells]
        side = [model.new_int_var(0, CORNER, "") for _ in cells]
        lone_mouth, marked = [self._flag() for _ in cells], [self._flag() for _ in cells]
        parents: list[list[Any]] = [[] for _ in cells]
        onward: list[list[Any]] = [[] for _ in cells]  # the ways that a marked path can go on
        outflows: list[list[Any]] = [[] for _ in cells]
        roots = []
        for cell in cells:
            for edge, other in enumerate(board.around[cell]):
                end = self.ends[cell][edge]
                if other == HOLE:
                    model.add(end == 0)
                elif other == OUTSIDE:
                    root, goal, its_side = self._flag(), self._flag(), board.rim[cell, edge]
                    model.add_at_most_one([root, goal, ~end])
                    model.add(side[cell] == its_side).only_enforce_if(root)
                    model.add(depth[cell] == 0).only_enforce_if(root)
                    model.add_bool_or([~root, lone_mouth[cell], marked[cell]])
                    model.add_bool_or([~end, root, ~lone_mouth[cell]])
                    if its_side != CORNER:
                        model.add(side[cell] != its_side).only_enforce_if(goal)
                    parents[cell].append(root)
                    onward[cell].append(goal)
                    roots.append(root)
                elif other > cell:
                    back = self.ends[other][OPPOSITE[edge]]
                    model.add_bool_or([~end, back, swamp[other]])
                    model.add_bool_or([~back, end, swamp[cell]])
                    arcs = self._flag(), self._flag()
                    linked = self._any(arcs)
                    model.add_max_equality(linked, [end, back])
                    model.add(side[cell] == side[other]).only_enforce_if(linked)
                    model.add(lone_mouth[cell] == lone_mouth[other]).only_enforce_if(linked)
                    for arc, (up, down) in zip(arcs, ((cell, other), (other, cell)), strict=True):
                        model.add(depth[down] > depth[up]).only_enforce_if(arc)
                        onward[up].append(followed := self._flag())
                        model.add_bool_and([arc, marked[down]]).only_enforce_if(followed)
                        parents[down].append(arc)
                        outflows[up].append(arc)
        for cell in cells:
            wet = self._any(parents[cell])
            for flag in (*self.ends[cell], *outflows[cell]):
                model.add_implication(flag, wet)
            model.add_bool_or([~marked[cell], *onward[cell]])
        return roots
