"""Roads and coasts against the plain checker, and against brute force."""

import random

import pytest

from mightytiles import ImpossibleError, validate
from tests.support import plain_checker as plain
from tests.support.helpers import finish, layout_of, repaired, tiles, toml_layout
from tests.support.random_maps import (
    SEAMED,
    as_grid,
    as_layout,
    legal_fillings,
    random_grid,
    random_pile,
    turns_of,
    with_seams,
)

RULES = ["aasen", "rulebook", "free"]


def small_case(rng, rows, columns):
    grid = with_seams(rng, random_grid(rng, rows, columns, gaps=0))
    return grid, rng.random() < 0.3


def words_in(pile):
    return {turn for tile in pile for face in tile for turn in turns_of(face)}


@pytest.mark.parametrize("rules", RULES)
def test_the_checker_agrees_with_the_plain_one(rules, rounds=120):
    rng, seen = random.Random(rules), set()
    for _ in range(rounds):
        grid, clips = with_seams(rng, random_grid(rng, 3, 4)), rng.random() < 0.5
        pile = [[rng.choice(turns_of(word))] for word in grid.values()]
        pile = rng.sample(pile, len(pile) - rng.randint(0, 1)) + random_pile(rng, 2, SEAMED)
        codes = {problem.code for problem in validate(as_layout(grid, rules, pile, clips)).problems}
        assert codes - {"stand-in"} == plain.codes_of(grid, rules, pile, clips), (grid, pile)
        seen |= codes or {"legal"}
    assert seen >= {"legal", "road-dead-end", "coast-dry", "clips", "stock-short"}


@pytest.mark.parametrize("rules", RULES)
def test_a_sketch_is_finished_just_when_brute_force_can(rules, rounds=60):
    rng, answers = random.Random(rules), []
    for _ in range(rounds):
        grid, clips = small_case(rng, 2, 3)
        cells = rng.sample(sorted(grid), rng.randint(1, 3))
        pile = [[word] for cell, word in grid.items() if cell not in cells or rng.random() < 0.5]
        pile += [[rng.choice(SEAMED)], *random_pile(rng, 2, SEAMED * 2)]
        if len(words_in(pile)) ** len(cells) > 8_000:
            continue
        is_possible = any(legal_fillings(grid, cells, rules, pile, clips))
        try:
            made = finish(as_layout(grid | dict.fromkeys(cells, "?"), rules, pile, clips))
        except ImpossibleError:
            assert not is_possible, (grid, cells, pile, clips)
        else:
            assert not plain.codes_of(as_grid(made), rules, pile, clips), (grid, cells, pile)
        answers.append(is_possible)
    assert min(answers.count(True), answers.count(False)) >= 8


@pytest.mark.parametrize("rules", RULES)
def test_repair_changes_as_few_cells_as_brute_force(rules, rounds=40):
    rng, proofs = random.Random(rules), 0
    for _ in range(rounds):
        grid, clips = small_case(rng, *rng.choice([(1, 3), (2, 2)]))
        pile = [[word] for word in grid.values()][1:] + random_pile(rng, 2, SEAMED * 2)
        if len(words_in(pile)) ** len(grid) > 8_000:
            continue
        changes = (
            sum(not plain.has_matching({0: grid[c]}, [[trial[c]]], [0]) for c in grid)
            for trial in legal_fillings(grid, sorted(grid), rules, pile, clips)
        )
        try:
            changed = len(repaired(as_layout(grid, rules, pile, clips)).changes)
        except ImpossibleError:
            changed = None
        assert changed == min(changes, default=None), (grid, pile, clips)
        proofs += bool(changed)
    assert proofs >= 5


def test_a_road_turned_wrong_is_one_problem_with_its_cure():
    grid = (
        "woods woods woods\n plains+road:E-W plains+road:NE-SW plains+road:E-W\nwoods woods woods"
    )
    [problem] = validate(layout_of(grid)).problems
    assert problem.code == "road-dead-end"
    assert "Turning B2 to plains+road:E-W would cure it." in problem.message


def test_a_hole_ends_a_coast_but_not_a_road():
    grid = "woods woods woods\n plains+{}:E . woods\nwoods woods woods"
    assert validate(layout_of(grid.format("coast"))).legal
    assert "B2 is a hole" in validate(layout_of(grid.format("road"))).errors[0].message


@pytest.mark.parametrize(("feature", "code"), [("road", "road-dead-end"), ("coast", "coast-dry")])
def test_what_is_allowed_stays_through_a_sketch_and_a_repair(feature, code):
    stock, face = tiles(f"1 plains+{feature}:E", "5 woods"), f"plains+{feature}:E"
    for grid in (f"{face} woods ?", f"{face} ? ?"):
        made = finish(toml_layout(f'allow = ["{code}:A1"]', grid, stock))
        assert list(made.grid.values()) == [face, "woods", "woods"]
        assert [p.severity for p in validate(made).problems] == ["warning"]
        assert not repaired(made).changes
