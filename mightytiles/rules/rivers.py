"""The problems of rivers, in a player's words."""

from collections.abc import Iterator, Sequence

from mightytiles.grid.board import SIDE_WORDS
from mightytiles.grid.cells import neighbours
from mightytiles.grid.edges import OPPOSITE, WORDS
from mightytiles.layout import Layout
from mightytiles.rules.report import Problem, problem_at
from mightytiles.rules.systems import End, Ground, System, ground_of


def river_problems(layout: Layout) -> Iterator[Problem]:
    ground = ground_of(layout)
    for system in ground.systems():
        for end in system.dead_ends:
            if not ground.faces_undecided(end):
                yield dead_end_problem(layout, end)
        # In a sketch, a river may yet leave a swamp by an undecided cell.
        swamps = (cell for cell in system.cells if ground.classes[cell] == "swamp")
        unfinished = any(ground.faces_undecided((cell, e)) for cell in swamps for e in range(6))
        for code, cells in ground.faults(system):
            if code == "river-loop" or not unfinished:
                yield _system_problem(layout, ground, system, code, cells)


def dead_end_problem(layout: Layout, end: End) -> Problem:
    number, edge = end
    cell = layout.board.cells[number]
    other = neighbours(cell)[edge]
    there = layout.faces.get(other)
    if there is None:
        found = "is a hole in the map"
    elif there.edges:
        found = f"has no river on its {WORDS[OPPOSITE[edge]]} edge"
    else:
        found = f"is {there}"
    return problem_at(
        layout,
        "river-dead-end",
        [cell, other],
        f"{layout.label(cell)}: the river leaves by its {WORDS[edge]} edge, "
        f"but {layout.label(other)} {found}.",
    )


def _system_problem(
    layout: Layout, ground: Ground, system: System, code: str, numbers: Sequence[int]
) -> Problem:
    cells = [layout.board.cells[number] for number in numbers]
    river = f"{layout.label(cells[0])}: the river through {layout.labels(cells)}"
    if code == "river-loop":
        message = f"{river} runs in a loop."
    elif code == "river-no-source":
        message = f"{river} has no source. One of its ends must face a mountain."
    elif code == "river-landlocked":
        outlets = ", the sea or a swamp" if ground.rules.swamp_is_outlet else " or the sea"
        message = f"{river} never reaches the rim of the map{outlets}."
    else:
        side = SIDE_WORDS[layout.board.sides][ground.side_of(system.mouths[0])]
        mouths = layout.labels(dict.fromkeys(layout.board.cells[n] for n, _ in system.mouths))
        message = f"{river} comes in and leaves by the same side, the {side} (at {mouths})."
    return problem_at(layout, code, cells, message)
