import json
import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import INVENTORIES, LAYOUTS, in_a_process, near, text_of, tiles, write
from plain_checker import codes_of
from random_maps import as_grid

from benchmarks.trials import BOX, TRIALS
from mightytiles import generate, read_inventory, read_layout, validate
from mightytiles.grid.cells import distance, neighbours
from mightytiles.rules.systems import waters_of


@pytest.mark.parametrize("name", TRIALS)
def test_a_quick_part_of_the_soak(name):
    assert 100 * sum(map(TRIALS[name].passes, range(20))) >= 20 * TRIALS[name].percent


@pytest.mark.parametrize("method", ["aasen", "rulebook", "world"])
@pytest.mark.parametrize("clips", [False, True])
def test_the_plain_checker_passes_what_is_made(method, clips):
    rows = [
        "9 river:E-W woods",
        "9 river:SE-W farmland",
        "1 river:NE-SE-W woods",
        "5 swamp farmland",
        "6 mountain",
    ]
    pile = [row.split()[1:] for row in rows for _ in range(int(row.split()[0]))]
    for seed in range(15):
        layout = generate(tiles(*rows, clips=clips), shape="island:30", seed=seed, method=method)
        assert codes_of(as_grid(layout), layout.rules, pile, clips) == set()


@pytest.mark.parametrize(
    "shape", ["hexagon:1", "hexagon:2", "rectangle:1x9", "rectangle:20x1", "hexagon:400"]
)
@pytest.mark.parametrize("method", ["aasen", "rulebook", "world"])
def test_odd_sizes(shape, method):
    assert all(validate(generate(shape=shape, seed=seed, method=method)).legal for seed in range(4))


@pytest.mark.parametrize(
    ("players", "size"), [(None, 40), (2, 20), (5, 48), (6, 60), (10, 96), (12, 120)]
)
def test_players_set_the_size(players, size):
    layout = generate(players=players, seed=1)
    assert (len(layout.grid), len(layout.players)) == (size, players or 4)
    capitals = [player.capital for player in layout.players]
    assert all(distance(a, b) >= 2 for a in capitals for b in capitals if a != b)
    assert not {layout.faces[capital].terrain for capital in capitals} & {"swamp", "sea"}


def test_a_shape_alone_has_no_capitals():
    assert generate(shape="hexagon:37", seed=1).players == ()


def test_rivers_join_in_swamps_and_in_forks():
    stock = tiles("9 straight woods", "9 bend woods", "5 fork woods", "2 swamp", "40 woods")
    joined_by = set()
    for seed in range(150):
        ground = waters_of(generate(stock, shape="hexagon:37", rivers=2, seed=seed))
        if len(systems := ground.systems()) == 1:
            cells = systems[0].indexes
            joiners = {ground.classes[c] for c in cells if ground.edges[c].bit_count() != 2}
            assert joiners
            joined_by |= joiners if len(joiners) == 1 else set()
    assert joined_by == {"swamp", "river"}


def test_mountains_gather_after_balancing():
    company = []
    for seed in range(30):
        faces = generate(players=2 + seed % 5, seed=seed).faces
        peaks = {cell for cell, face in faces.items() if face.terrain == "mountain"}
        company += [bool(peaks & set(neighbours(cell))) for cell in peaks]
    assert sum(company) >= len(company) / 2


def test_no_balance_leaves_the_terrain_as_the_dice_fell(cli):
    cli("generate --shape hexagon:40 --seed 5 --no-sheet -o bare")
    cli("generate --players 4 --no-balance --seed 5 --no-sheet -o seated")
    assert read_layout("bare/layout.toml").grid == read_layout("seated/layout.toml").grid


@pytest.mark.parametrize("method", ["aasen", "rulebook", "world"])
@pytest.mark.parametrize("name", ["fork", "town", "bridge", "swamp"])
def test_require_and_without(name, method):
    inventory = read_inventory("core-box", "fork-sprue", INVENTORIES / "home-made.toml")

    def shows(**request):
        faces = generate(inventory, shape="hexagon:30", method=method, **request).faces.values()
        return any(name in (face.terrain, face.shape) for face in faces)

    assert all(shows(seed=seed, require=[name]) for seed in range(6))
    assert not any(shows(seed=seed, without=[name]) for seed in range(6))


def test_a_rolled_number_of_rivers_bends_with_a_notice():
    notices = []
    layout = generate(tiles("70 woods"), shape="hexagon:70", seed=1, notices=notices)
    assert set(layout.grid.values()) == {"woods"}
    assert "room for only 0" in notices[0]
    wet = generate(tiles("3 straight", "4 woods"), shape="hexagon:7", seed=3, notices=notices)
    assert sum(":" in face for face in wet.grid.values()) == 3
    assert "can't do without" in notices[-1]


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (
            "--shape hexagon:50",
            1,
            "hexagon:50 needs 50 tiles and the inventory has 48. Add 2, or use hexagon:48",
        ),
        ("--players 6", 1, "play with 5 players"),
        ("--shape hexagon:48 --without mountain", 1, "has 42 without mountain"),
        ("--require fork", 1, "fork-sprue"),
        ("--require swamp --without swamp", 1, "--without rules it out"),
        ("--rivers 40", 1, "--rivers 40 can't be met"),
        ("--rivers 0 --require river", 1, "at least 1 river"),
        ("--shape hexagon:7 --players 5", 1, "no room for 5 capitals"),
        ("--require moutain", 2, "Did you mean mountain?"),
        ("--players 3 --names A,B", 2, "2 new names for 3 new players"),
        ("--names A,a", 2, "a different name"),
        ("--land large", 2, "--method world"),
        ("--reroll A1", 2, "needs --from"),
        ("-i core-bx", 2, "Did you mean core-box?"),
    ],
)
def test_what_cant_be_done_is_said_and_leaves_no_file(cli, options, code, words):
    assert words in cli(f"generate -i core-box {options}", code=code).err
    assert not list(Path().iterdir())


def test_the_saved_layout_holds_everything(cli):
    ran = cli(
        "generate -i core-box --players 3 --names Åse,Bo,Cy -i", INVENTORIES / "home-made.toml"
    )
    [folder] = Path("output").iterdir()
    saved = tomllib.loads(text_of(folder / "layout.toml"))
    assert {path.name for path in folder.iterdir()} == {
        "layout.toml",
        "sheet.pdf",
        "map.svg",
        "checklist.md",
    }
    assert saved.keys() >= {
        "format",
        "grid",
        "picks",
        "tiles",
        "terrain",
        "dice",
        "players",
        "made",
    }
    assert [player["name"] for player in saved["players"]] == ["Åse", "Bo", "Cy"]
    assert f"Seed: {saved['made']['seed']}" in ran.out
    assert "home-made" not in json.dumps(saved["made"])
    assert "estimate" in ran.err
    assert (
        "stock" not in json.loads(cli("validate --json", folder / "layout.toml").out)["unchecked"]
    )


def test_the_printed_command_remakes_the_map_while_the_grid_is_unchanged(cli):
    cli("generate -i core-box:2 --players 6 --require swamp --rivers 2 -o first")
    command = read_layout("first/layout.toml").made.command
    assert command in text_of("first/checklist.md")
    cli(command.removeprefix("mightytiles"), "-o", "again")
    assert text_of("again/layout.toml") == text_of("first/layout.toml")
    write("changed.toml", text_of("first/layout.toml").replace("woods", "plains", 1))
    cli("sheet changed.toml --anyway -o changed")
    assert "mightytiles generate" not in text_of("changed/checklist.md")


@pytest.mark.parametrize(
    "command",
    [
        [
            "generate",
            "--players",
            "4",
            "--seed",
            "9",
            "-i",
            INVENTORIES / "club.csv",
            "-i",
            "core-box",
        ],
        ["generate", "--method", "world", "--seed", "9", "-i", INVENTORIES / "club.csv"],
        ["repair", LAYOUTS / "two-slips.txt", "-i", "core-box"],
        ["grow", LAYOUTS / "campaign.toml", "--players", "3", "--seed", "9", "-i", "core-box"],
    ],
)
def test_a_seed_gives_the_same_bytes_in_any_process(tmp_path, command):
    for hashing in "12":
        assert (
            in_a_process(*command, "-o", tmp_path / hashing, PYTHONHASHSEED=hashing).returncode == 0
        )
    for path in (tmp_path / "1").iterdir():
        assert path.read_bytes() == (tmp_path / "2" / path.name).read_bytes()


def test_a_map_does_not_depend_on_those_made_before_it():
    # Kits are kept from map to map, and one under a new name has never been used.
    for seed in range(12):
        used, unused = (
            generate(box, shape="hexagon:48", seed=seed)
            for box in (BOX, replace(BOX, name=f"unused {seed}"))
        )
        assert (used.faces, used.supply.picks) == (unused.faces, unused.supply.picks)


def test_pick_draws_distinct_cells_evenly(cli):
    command = ("pick --terrain wilderness --count 2 --json", LAYOUTS / "river-valley.txt")
    draws = [
        [found["cell"] for found in json.loads(cli(*command, "--seed", n).out)] for n in range(300)
    ]
    counts = Counter(cell for draw in draws for cell in draw)
    assert all(first != second for first, second in draws)
    assert counts.keys() == {"A1", "B1", "E1", "E2", "A4", "D4", "E4"}
    assert all(near(count, 300, 2 / 7) for count in counts.values())
    assert "has 1 swamp cell" in cli("pick --terrain swamp --count 2", command[1], code=1).err


def test_one_box_is_the_estimate_in_the_docs():
    assert BOX.total == 48
    assert all(stack.estimate and stack.count == 6 for stack in BOX.stacks)
