import random
from collections import Counter
from itertools import product

import plain_checker as plain
import pytest
from helpers import CASES, LAYOUTS, finish, layout_of, text_of, tiles, write
from random_maps import as_grid, as_layout, random_grid, random_pile, turns_of

from benchmarks.trials import BOX, TWO_BOXES, table_map, with_slips
from mightytiles import ImpossibleError, generate, read_layout, validate
from mightytiles.api.repairing import repair
from mightytiles.chance import Dice
from mightytiles.repairing.fit import fit
from mightytiles.search import budget

RULES = ["aasen", "rulebook", "free"]


def legal_fillings(grid, cells, rules, pile, clips):
    """Brute force, by the plain checker."""
    words = sorted({turn for tile in pile for face in tile for turn in turns_of(face)})
    outside, _ = plain.outside_of(grid)
    sides = plain.sides_of(grid, outside)
    for filling in product(words, repeat=len(cells)):
        trial = grid | dict(zip(cells, filling, strict=True))
        if not plain.river_codes(trial, rules, outside, sides) and not plain.stock_codes(
            trial, pile, clips
        ):
            yield trial


@pytest.mark.parametrize("rules", RULES)
def test_impossible_is_said_exactly_when_brute_force_finds_nothing(rules):
    rng, answers = random.Random(rules), Counter()
    for _ in range(110):
        grid = random_grid(rng, rng.randint(2, 3), rng.randint(2, 4), gaps=0)
        opened, clips = rng.sample(sorted(grid), rng.randint(2, 3)), rng.random() < 0.3
        pile = [[word] for cell, word in grid.items() if cell not in opened]
        pile += random_pile(rng, len(opened) + rng.randint(0, 1))
        possible = any(legal_fillings(grid, opened, rules, pile, clips))
        try:
            found = as_grid(
                finish(as_layout(grid | dict.fromkeys(opened, "?"), rules, pile, clips))
            )
            assert plain.codes_of(found, rules, pile, clips) == set()
        except ImpossibleError:
            found = None
        assert bool(found) == possible, (grid, opened, pile, clips)
        answers[possible] += 1
    assert min(answers[True], answers[False]) >= 10


@pytest.mark.parametrize("rules", RULES)
def test_repair_changes_as_few_cells_as_brute_force(rules):
    rng, proofs = random.Random(rules), 0
    for _ in range(40):
        grid = random_grid(rng, 2, 2, gaps=0)
        pile = [[word] for word in grid.values()][1:] + random_pile(rng, 2)
        pile = (
            pile
            if len({turn for tile in pile for f in tile for turn in turns_of(f)}) <= 12
            else None
        )
        if pile:
            fillings = legal_fillings(grid, sorted(grid), rules, pile, False)
            # A cell that names its class is filled, not changed, by a face of that class.
            least = min(
                (
                    sum(not plain.has_matching({0: grid[c]}, [[t[c]]], [0]) for c in grid)
                    for t in fillings
                ),
                default=None,
            )
            try:
                changed = len(repair(as_layout(grid, rules, pile)).cells)
            except ImpossibleError:
                changed = None
            assert changed == least, (grid, pile)
            proofs += bool(least)
    assert proofs >= 5


def test_a_walled_in_river_is_refused_with_its_cell(cli):
    wall = "farmland " * 5
    write("map.txt", f"{wall}\nfarmland ? river:W-E ? farmland\n{wall}")
    assert (
        "The river at C2 can't be finished"
        in cli("generate --from map.txt -i core-box", code=1).err
    )


def test_seven_mountains_are_refused_from_one_box_but_get_two_by_default(cli):
    write("map.txt", "mountain " * 7 + "? ? ?")
    assert (
        "7 mountains need 7 tiles, but only 6"
        in cli("generate --from map.txt -i core-box", code=1).err
    )
    assert "2 × core-box" in cli("generate --from map.txt --no-sheet").err


def test_running_out_of_steps_is_exit_3_and_proves_nothing(cli, monkeypatch):
    monkeypatch.setattr(budget, "_STEPS_A_CELL", 0)
    assert "there may be one" in cli("generate --from", LAYOUTS / "sketch.txt", code=3).err


@pytest.mark.parametrize("method", ["aasen", "rulebook", "world"])
def test_a_concave_holed_outline(method):
    sketch = layout_of("? ? ? ? ? ?\n? ? . ? ? ?\n? ? ? ? ? ?\n? ? . . ? ?\n? ? . . ? ?")
    for seed in range(8):
        layout = finish(sketch, seed, method=method)
        assert layout.faces.keys() == sketch.faces.keys()
        assert [problem.code for problem in validate(layout).problems] == ["map-hole"]


def test_reroll_touches_only_its_cells(cli):
    cli("generate --players 4 --seed 2 --title Old --no-sheet -o old")
    cli("generate --from old/layout.toml --reroll c2,D4:F6 --seed 3 --no-sheet -o new")
    old, new = read_layout("old/layout.toml"), read_layout("new/layout.toml")
    changed = {
        cell
        for cell in old.faces
        if (old.faces[cell], old.supply.picks[cell]) != (new.faces[cell], new.supply.picks[cell])
    }
    assert changed
    assert changed <= set(old.tiles_in("C2,D4:F6"))
    assert (new.title, new.players) == (old.title, old.players)


def test_only_generate_takes_a_sketch(cli):
    assert "generate --from" in cli("validate", LAYOUTS / "sketch.txt", code=2).err


def test_what_is_allowed_stays_through_a_sketch_and_a_repair():
    text = (
        f'allow = ["river-dead-end:B2"]\ngrid = """\n{text_of(CASES / "river-into-field.txt")}"""'
    )
    assert finish(layout_of(text.replace("plains", "?"), BOX)).grid["C2"] == "farmland"
    assert repair(layout_of(text.replace("woods", "river:W-E", 1), BOX)).cells == [(0, 0)]


def test_a_legal_map_comes_back_unchanged():
    layout = layout_of('shifted = "odd"\ngrid = """\n. . .\n. woods plains\n"""', BOX)
    repaired = repair(layout)
    assert repaired.result.layout.grid == layout.grid == {"B2": "woods", "C2": "plains"}
    assert "nothing was changed" in repaired.summary


def test_eight_mountains_from_one_box_change_in_two_cells():
    repaired = repair(layout_of("mountain " * 8 + "woods woods", BOX))
    assert repaired.summary == "2 cells changed, which is proved the least."


def test_a_turn_comes_before_a_swap_and_a_like_terrain_before_an_unlike():
    assert repair(read_layout(CASES / "river-turned-wrong.txt")).changes == [
        "C2: turn river:SE-NW to river:E-W"
    ]
    stock = tiles("1 woods", "5 mountain", "5 farmland", "5 plains")
    assert sorted(repair(layout_of("woods woods", stock)).result.layout.grid.values()) == [
        "plains",
        "woods",
    ]


def test_repair_turns_tiles_until_they_clip():
    layout = read_layout(
        CASES / "two-bends.txt",
        inventory=tiles("2 river:W-SE woods", "2 river:W-E woods", clips=True),
    )
    assert not validate(layout).legal
    assert validate(repair(layout).result.layout).unchecked == ()


def test_a_ruined_map_is_still_refitted():
    for seed in range(3):
        ruined = with_slips(table_map(seed), 40, Dice(seed))
        assert validate(repair(ruined).result.layout).legal
    wet = generate(TWO_BOXES, shape="hexagon:48", rivers=5, seed=1).with_inventory(
        tiles("4 straight", "4 bend", "50 woods")
    )
    assert validate(repair(wet).result.layout).legal


def test_an_unproved_number_is_called_so(monkeypatch):
    monkeypatch.setattr(fit, "_MEND_STEPS", 0)
    assert "not proved" in repair(read_layout(LAYOUTS / "two-slips.txt")).summary


def test_what_no_faces_can_mend_is_refused():
    with pytest.raises(ImpossibleError, match="not joined"):
        repair(read_layout(CASES / "two-islands.txt"))
    with pytest.raises(ImpossibleError, match="has 20 tiles and the inventory has 3"):
        repair(read_layout(LAYOUTS / "river-valley.txt", inventory=tiles("3 woods")))


def test_a_failure_comes_with_what_was_assumed(cli):
    write("m.txt", "river:NE-SE-W ?")
    assert "this uses 1 × core-box" in cli("generate --from m.txt", code=1).err


def test_a_sketch_takes_its_methods_rules_unless_its_rivers_need_their_own(cli):
    write("ring.txt", "woods woods woods\nwoods ? ? woods\nwoods woods woods")
    cli("generate --from ring.txt --method rulebook --no-sheet -o ring")
    assert read_layout("ring/layout.toml").rules == "rulebook"
    write("across.txt", "? ? ?\nriver:E-W river:E-W river:E-W\n? ? ?")
    ran = cli("generate --from across.txt --method rulebook --no-sheet -o across")
    assert "under the aasen rules" in ran.err
