"""`import mightytiles`, as a club's script uses it."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import mightytiles
from mightytiles import (
    ImpossibleError,
    InputError,
    edit,
    export,
    generate,
    grow,
    read_layout,
    repair,
    validate,
    world,
)
from tests.support.helpers import LAYOUTS, contents
from tests.support.random_maps import plain_faults
from tests.support.trials import BOX


@pytest.fixture
def campaign():
    return read_layout(LAYOUTS / "campaign.toml")


def test_no_module_takes_the_place_of_a_function():
    modules = {each.name for each in pkgutil.iter_modules(mightytiles.__path__)}
    assert not modules & set(mightytiles.__all__)
    for name in modules - {"__main__"}:
        import_module(f"mightytiles.{name}")
    for name in ("world", "repair", "generate", "edit", "grow", "export"):
        import_module(f"mightytiles.cli.{name}")
        assert inspect.isfunction(getattr(mightytiles, name))


def test_repair_says_what_it_changed():
    slipped, notices = read_layout(LAYOUTS / "two-slips.txt"), []
    mended = repair(slipped, inventory=BOX, notices=notices)
    assert plain_faults(slipped) and not plain_faults(mended)
    changed = sorted(dict(mended.grid.items() - slipped.grid.items()))
    assert [line.partition(":")[0] for line in notices[:-1]] == changed
    assert notices[-1] == "2 cells changed, which is proved the least."
    assert mended.inventory == BOX


def test_edit_returns_a_copy(campaign):
    new = edit(campaign, names="Åse", hold={"A1,A2": "Åse"}, mark={"A1": "castle"}, title="Spring")
    assert (new.title, new.players[-1].name) == ("Spring", "Åse")
    assert new.labels(new.campaign.realm_of(new.players[-1])) == "A1 and A2"
    assert "castle" in new.campaign.holdings[new.tile_at("A1")].markers
    assert campaign == read_layout(LAYOUTS / "campaign.toml")


def test_an_edit_that_breaks_the_map_needs_anyway(campaign):
    with pytest.raises(ImpossibleError, match="anyway=True"):
        edit(campaign, turn={"B2": 2})
    broken = edit(campaign, turn={"B2": 2}, anyway=True)
    assert not validate(broken).legal
    assert edit(broken, turn={"B2": -2}).grid == campaign.grid


def test_grow_keeps_the_old_map(campaign):
    grown = grow(campaign, inventory=BOX, names=["Åse"], side="S", seed=1)
    assert campaign.grid.items() < grown.grid.items()
    assert 30 <= len(grown.grid) <= 35 and not plain_faults(grown)
    assert grown.label(grown.players[2].capital) not in campaign.grid


def test_generate_starts_from_a_sketchs_file():
    layout = generate(BOX, start=LAYOUTS / "sketch.txt", seed=1)
    assert "?" not in layout.grid.values()
    assert plain_faults(layout) == set()


@pytest.mark.parametrize("ending", ["json", "tmx", "toml"])
def test_an_export_is_read_back(cli, campaign, ending):
    assert set(export(campaign, f"map.{ending}")) == contents().keys()
    back = read_layout(f"map.{ending}")
    assert (back.grid, back.campaign.holdings) == (campaign.grid, campaign.campaign.holdings)


def test_export_a_picture_and_replace_a_map_only_by_force(cli, campaign):
    [picture] = export(campaign, "map.pic", to="png", width=200)
    assert picture.read_bytes()[1:4] == b"PNG"
    assert int.from_bytes(picture.read_bytes()[16:20]) == 200
    export(campaign, "map.toml")
    with pytest.raises(InputError, match="force=True"):
        export(other := edit(campaign, title="Other"), "map.toml")
    export(other, Path("map.toml"), force=True)
    assert read_layout("map.toml").title == "Other"


def test_world_is_the_commands_world(cli):
    cli("world --shape rectangle:20x12 --seed 3 --climate wet --title Ur --no-sheet -o w")
    made = world(shape="rectangle:20x12", seed=3, climate="wet", title="Ur")
    assert made == read_layout("w/layout.toml")
    assert made.grid != world(shape="rectangle:20x12", seed=3).grid
