"""What `allow` excuses, as the searches are told it."""

from mightytiles import read_layout
from mightytiles.model.parts import Allowance
from mightytiles.rules.rivers import allows_dead_end, cells_at, codes_allowed, river_problems
from mightytiles.rules.rule_sets import DEAD
from mightytiles.rules.systems import waters_of
from tests.support.helpers import ROOT

CASES = ROOT / "tests" / "cases"


def test_a_dead_end_is_allowed_at_either_of_its_cells_and_nowhere_else():
    layout = read_layout(CASES / "river-into-field.txt")
    end = waters_of(layout).ends(DEAD)[0]
    for cell in layout.faces:
        allowing = layout.changed(allow=(Allowance("river-dead-end", cell),))
        assert allows_dead_end(allowing, end) == (cell in cells_at(layout, end))


def test_a_loop_is_allowed_all_round_it_and_no_further():
    layout = read_layout(CASES / "ring.txt")
    [loop] = [set(map(layout.tile_at, problem.cells)) for problem in river_problems(layout)]
    for cell in layout.faces:
        allowed = codes_allowed(layout.changed(allow=(Allowance("river-loop", cell),)))
        assert {at for at, codes in allowed.items() if codes} == (loop if cell in loop else set())
