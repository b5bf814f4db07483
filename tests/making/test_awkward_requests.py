"""Options, allowances and capitals in the combinations that are easy to get wrong."""

import random
from contextlib import suppress

import pytest
from helpers import CASES, LAYOUTS, finish, layout_of, text_of, tiles, write
from printed import pages_of
from random_maps import as_layout, random_grid, random_pile

from benchmarks.trials import BOX
from mightytiles import GaveUpError, ImpossibleError, InputError, generate, read_layout, validate
from mightytiles.api.growing import grow
from mightytiles.api.repairing import repair
from mightytiles.plan.remarks import holdings_table, tracings


def toml_layout(top, grid, inventory=None, tail=""):
    return layout_of(f'{top}\ngrid = """\n{grid}\n"""\n{tail}', inventory)


def test_rivers_leave_room_for_what_is_required():
    wanted = ["farmland", "woods", "plains", "mountain", "swamp"]
    for seed in range(15):
        layout = generate(shape="hexagon:7", rivers=1, require=wanted, seed=seed)
        assert set(wanted) <= set(layout.grid.values())


def test_a_required_terrain_may_have_to_be_the_one_with_a_river():
    stock = tiles("1 woods:straight", "1 woods mountain", "9 farmland")
    for seed in range(4):
        faces = generate(
            stock, shape="rectangle:3x2", require=["woods", "mountain"], seed=seed
        ).faces
        assert {"woods", "mountain"} <= {face.terrain for face in faces.values()}


def test_a_typed_class_can_meet_a_requirement():
    assert (
        finish(layout_of("wilderness mountain", BOX), require=("wilderness",)).grid["B1"]
        == "mountain"
    )
    sketch = layout_of("wilderness ? ?", tiles("1 woods", "2 farmland"))
    assert finish(sketch, require=("woods",)).grid["A1"] == "woods"


@pytest.mark.parametrize("method", ["aasen", "rulebook", "world"])
def test_a_sketchs_capitals_get_firm_ground(method):
    stock = tiles("9 straight woods", "9 bend plains", "12 swamp farmland", "6 mountain", "10 sea")
    players = "".join(
        f'[[players]]\ncapital = "{cell}"\n' for cell in ("A1", "G1", "A6", "G6", "D3")
    )
    sketch = toml_layout("", "? ? ? ? ? ? ?\n" * 6, stock, players)
    for seed in range(8):
        layout = finish(sketch, seed, method=method, balance=False, require=("sea",))
        assert all(str(layout.faces[p.capital]) not in ("swamp", "sea") for p in layout.players)


def test_a_map_whose_only_capital_is_off_it_still_grows():
    layout = toml_layout(
        'allow = ["capital-invalid"]', "woods woods", BOX, '[[players]]\ncapital = "H9"'
    )
    assert len(grow(layout, tiles=6, seed=0).layout.grid) == 8


def test_an_allowance_excuses_only_its_own_code():
    top = 'rules = "rulebook"\nallow = ["river-dead-end:A1"]'
    sketch = toml_layout(top, "river:E-W ?\nplains ?", tiles("2 straight", "3 plains"))
    assert all(finish(sketch, seed).grid["B1"] == "plains" for seed in range(4))


def test_an_allowance_doesnt_weaken_other_proofs():
    with pytest.raises(ImpossibleError, match="7 mountains"):
        finish(toml_layout('allow = ["river-dead-end"]', "mountain " * 7 + "?", BOX))
    with pytest.raises(ImpossibleError, match="stands in the sea"):
        finish(toml_layout("", "sea ? ?", tiles("9 sea woods"), '[[players]]\ncapital = "A1"'))


def test_the_tile_that_an_allowed_dead_end_faces_may_change():
    layout = toml_layout(
        'allow = ["river-dead-end:A1"]', "river:E-W farmland", tiles("1 straight", "1 woods")
    )
    assert repair(layout).changes == ["B1: swap farmland for woods"]


def test_an_allowed_shortage_is_borrowed():
    sketch = toml_layout('allow = ["stock-short"]', "mountain " * 7 + "?", BOX)
    assert [problem.severity for problem in validate(finish(sketch)).problems] == ["warning"]


def test_hundreds_of_faults_are_repaired():
    rows = (
        " ".join("river:E-W" if c % 4 == 1 and r % 2 else "woods" for c in range(44))
        for r in range(44)
    )
    assert len(repair(layout_of("\n".join(rows))).cells) <= 11 * 22 + 22


def test_a_window_is_repaired_with_no_inventory_too():
    layout = layout_of("woods woods woods\nwoods river:E-W woods\nwoods woods woods")
    assert validate(build_window(layout, "B2", "hexagon:7", None).layout).legal


def test_random_requests_end_in_one_of_the_three_ways():
    rng, found = random.Random(1), 0
    for seed in range(250):
        grid = random_grid(rng, rng.randint(1, 4), rng.randint(1, 5), rng.choice((0, 0.15)))
        pile = [[word] for word in grid.values()] + random_pile(rng, 4)
        rules, share = rng.choice(["aasen", "rulebook", "free"]), rng.choice((0.5, 1))
        sketch = as_layout(
            {c: "?" if rng.random() < share else w for c, w in grid.items()}, rules, pile, seed % 2
        )
        request = {
            "require": tuple(
                rng.sample(["woods", "river", "swamp", "hills", "fork"], rng.randint(0, 2))
            ),
            "rivers": rng.choice((None, None, 0, 1, 2)),
            "players": rng.choice((None, None, 2)),
            "method": rng.choice(("aasen", "aasen", "rulebook", "world")),
        }
        with suppress(ImpossibleError, InputError):
            try:
                found += validate(finish(sketch, seed, **request)).legal
            except GaveUpError as error:
                assert "is not legal" not in str(error)
    assert found > 60


def test_tiles_that_differ_only_in_their_tabs_have_different_names(cli):
    write("t.csv", "count,front,back,clips\n1,river:W-SE,woods,yes\n1,river:E-SW,woods,yes")
    write("m.txt", "woods woods")
    cli("sheet m.txt -i t.csv -o m")
    for text in (text_of("m/checklist.md"), " ".join(pages_of("m/sheet.pdf"))):
        assert "(SE-W, tab west)" in text
        assert "(E-SW, tab west)" in text
    assert "differ in their tabs" in cli("inventory remove t.csv 1 bend woods", code=2).err
    cli("inventory remove t.csv 1 river:W-NE woods")
    assert "\n0,river:E-SW" not in text_of("t.csv")
    assert "\n0,river:W-SE" in text_of("t.csv")


def test_each_branch_of_a_river_is_traced_from_its_fork():
    layout = read_layout(CASES / "fork.txt")
    assert [line.partition(":")[0] for line in tracings(layout)] == [
        "Trace the river with a finger",
        "Go back to B2, and trace its branch",
    ]


def test_a_hand_typed_map_gains_players_and_markers(cli):
    words = "--names Ann,Bo --capital A1=Ann --mark A1=castle,Castel --no-sheet -o m"
    assert "Did you mean castle?" in cli(f"edit {words}", LAYOUTS / "river-valley.txt").err
    assert holdings_table(read_layout("m/layout.toml"))[-1] == ["Ann", "A1", "castle, Castel", ""]


def test_new_tiles_keep_the_grids_comments_in_place(cli):
    write(
        "m.toml",
        'clips = true\ngrid = """\nwoods  # the corner\n"""\n[[tiles]]\ncount = 1\nfront = "woods"',
    )
    cli("edit m.toml -i core-box --no-sheet")
    assert "woods  # the corner" in text_of("m.toml")
    assert read_layout("m.toml").inventory.stacks == BOX.stacks
