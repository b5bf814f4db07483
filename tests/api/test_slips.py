"""What a script's author is likely to write either has its obvious meaning, or is refused."""

import json
from pathlib import Path

import pytest

from mightytiles import (
    InputError,
    edit,
    export,
    generate,
    grow,
    read_inventory,
    read_layout,
    repair,
    validate,
    write_sheet,
)
from tests.support.helpers import LAYOUTS, ROOT, text_of, write
from tests.support.trials import BOX

MAP = generate(BOX, players=4, seed=7, names=["Red", "Blue", "Ann", "Bo"])
pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


@pytest.mark.parametrize(
    ("action", "natural", "typed"),
    [
        ("mark", {"C3": ["castle", "mine"]}, "C3=castle,mine"),
        ("mark", {"C3": {"mine", "castle"}}, "C3=castle,mine"),
        ("hold", {("C3", "D3"): "Red"}, "C3,D3=Red"),
        ("swap", ["C3", "D3"], "C3,D3"),
        ("swap", [("C3", "D3"), ("C4", "D4")], ["C3,D3", "C4,D4"]),
        ("swap", ["C3,D3", "C4,D4"], {"C3": "D3", "C4": "D4"}),
    ],
)
def test_lists_in_an_edit(action, natural, typed):
    first, second = (edit(MAP, anyway=True, **{action: each}) for each in (natural, typed))
    assert first == second != MAP


def test_none_clears():
    marked = edit(MAP, name={"C3": "Crow Wood"}, note={"C3": "besieged"}, hold={"C3": "Red"})
    cleared = edit(marked, name={"C3": None}, note={"C3": None}, hold={"C3": None})
    assert marked.campaign.holdings and not cleared.campaign.holdings


def test_a_list_of_cells_to_reroll():
    first, second = (generate(start=MAP, reroll=each, seed=1) for each in (["C3", "D4"], "C3,D4"))
    assert first == second


def test_a_side_by_its_name():
    assert grow(MAP, tiles=3, side="North", seed=1) == grow(MAP, tiles=3, side="N", seed=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: edit(MAP, names={"C3": "Crow Wood"}), "expected a list of players' names"),
        (lambda: edit(MAP, names=["Åse", None]), "expected text"),
        (lambda: edit(MAP, name={"C3": ["Crow", "Wood"]}), "C3: expected one text"),
        (lambda: edit(MAP, name={"C3": False}), "C3: expected one text"),
        (lambda: edit(MAP, mark={"C3": None}), "name the marker"),
        (lambda: edit(MAP, title=["Spring"]), "`title`: expected text"),
        (lambda: edit(MAP, anyway="no"), '`anyway`: expected True or False, not "no"'),
        (lambda: export(MAP, "a.toml", force="no"), "`force`: expected True or False"),
        (lambda: generate(BOX, balance="no"), "`balance`: expected True or False"),
        (lambda: generate("core-box"), "from read_inventory()"),
        (lambda: grow(MAP, names=["Orcs"], inventory="core-box:2"), "from read_inventory()"),
        (lambda: validate("w2.toml"), "`layout`: expected a Layout, from read_layout()"),
        (lambda: repair(BOX), "not Inventory"),
        (lambda: write_sheet(MAP, "x", since="w1.toml"), "`since`: expected a Layout"),
        (lambda: read_layout(MAP), "`path`: expected a path"),
        (lambda: read_inventory(["core-box", "fork-sprue"]), "an argument of its own"),
        (lambda: generate(BOX, players=["Ann", "Bo"]), "`players`: expected a whole number"),
        (lambda: generate(start=MAP, players=0), "`players`: expected a whole number"),
        (lambda: export(MAP, "a.json", key=True), "`key` is only for a picture."),
        (lambda: export(MAP, "a.pic"), "Give `to`."),
        (lambda: read_layout(ROOT / "tests/format1/globe.toml"), "globe. Zoom in on it"),
    ],
)
def test_a_slip_is_refused(call, words):
    with pytest.raises(InputError) as refusal:
        call()
    assert words in str(refusal.value)
    assert not any(Path().iterdir())


def test_released_switches_take_any_value():
    assert write_sheet(MAP, "x", mono=1, brief="yes", force=0, anyway=None)


def test_no_players_for_a_sketch():
    layout = generate(BOX, start=LAYOUTS / "sketch.txt", players=0, seed=1)
    assert not layout.players and "?" not in layout.grid.values()


def test_the_hint_for_an_unknown_word_is_a_dict():
    with pytest.raises(InputError, match=r"read_as=\{'cave': 'TERRAIN'\}"):
        read_layout(path := write("map.txt", "woods cave"))
    assert read_layout(path, read_as={"cave": "mountain"}).grid["B1"] == "mountain"


def test_hints_are_text():
    hints = validate(read_layout(ROOT / "tests/cases/same-side.txt")).hints
    assert "The layout would be legal under the free rules. Use rules='free'." in hints


def test_titles_order_font_and_wish():
    assert repair(MAP, title="Spring").title == grow(MAP, tiles=1, title="Spring").title == "Spring"
    rows, rivers = (
        json.loads(text_of(export(MAP, f"{order}.json", order=order)[0]))
        for order in ("rows", "rivers")
    )
    assert rows != rivers
    write_sheet(MAP, "x", brief=True, show_wish=True, notices=(notices := []))
    assert notices == ["This map wasn't fitted to a wish, so there is none to show."]
    with pytest.raises(InputError, match=r"none\.ttf: there is no such file"):
        write_sheet(MAP, "x", font="none.ttf")
