"""Roads, coasts and terrains as people write them, and what format 1 meant by the same words."""

import json
import tomllib

import pytest

from mightytiles import InputError, edit, export, read_inventory, read_layout, validate
from mightytiles.art.palette import paint_for
from mightytiles.files.layout.writer import layout_toml
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory, Stack, WrittenFace
from mightytiles.tiles.notation import parse_face, parse_tile_face
from mightytiles.tiles.terrain import PICTURES, CustomTerrain
from tests.support.helpers import CASES, inventory_in, layout_of, text_of, toml_layout, write
from tests.support.random_maps import SEAMED, turns_of

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


@pytest.mark.parametrize(
    ("text", "face"),
    [
        ("Plains + Road: west–east", "plains+road:E-W"),
        ("river:E+W+road:NE+SW", "river:E-W+road:NE-SW"),
        ("plains+coast:W+road:E", "plains+road:E+coast:W"),
        ("woods+road:bend", "woods+road:bend"),
        ("Hive City", "hive-city"),
        ("hive city bend", "hive-city:bend"),
        ("hive city+road:E", "hive-city+road:E"),
        ("woods bend", "woods:bend"),
    ],
)
def test_spellings(text, face):
    assert str(parse_tile_face(text)) == face


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plains+road:E+coast:E", "can't be both road and coast"),
        ("straight+road:NE-SW", "write the edges of each"),
        ("plains+road", "lacks some edges"),
        ("plains+road:E+road:W", "twice"),
        ("road:E-W", "plains\\+road:E-W"),
        ("river+road:E-W", "where the river runs"),
        ("plains+road:N", "there is no N edge"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_tile_face(text)


def test_a_map_needs_the_edges():
    with pytest.raises(InputError, match="edges that the road touches"):
        parse_face("woods+road:bend")


@pytest.mark.parametrize("clips", [False, True])
def test_a_tile_as_a_sheet_words_it_reads_back(clips):
    for word in (turn for face in [*SEAMED, "sea+coast:E-W"] for turn in turns_of(face)):
        stack = Stack(1, WrittenFace(parse_face(word)), WrittenFace(Face("woods")), clips=clips)
        [read] = inventory_in(f"count;tile\n1;{stack.in_words()}").stacks
        assert read.kind == stack.kind, stack.in_words()


def test_format_1_keeps_its_own_ruins_city_and_road():
    own = "".join(f'[terrain.{name}]\nlike = "farmland"\n' for name in ("ruins", "city", "road"))
    write("m.toml", f'format = 1\ngrid = """\nroad:E-W\n city ruins\n"""\n{own}')
    layout = read_layout("m.toml", notices=(notices := []))
    assert layout.classes == ["river", "farmland", "farmland"]
    assert not {"city"} & (layout.inventory.specials | layout.inventory.towns)
    assert "write plains+road:E-W" in notices[0]
    assert tomllib.loads(layout_toml(layout))["format"] == 1
    assert not validate(edit(layout, set={"A2": "plains+road:E", "B2": "city"}, anyway=True)).legal


@pytest.mark.parametrize("face", ["ruins", "plains+road:E-W", "plains+coast:W"])
def test_what_format_1_lacks_raises_the_format_and_frees_colliding_keys(face):
    tail = '[terrain.keep]\nlike = "woods"\npicture = "IMG_7.jpg"  # mine\ntowns = 2\n'
    notices = []
    old = toml_layout("", "keep", tail=tail)
    assert tomllib.loads(layout_toml(old))["terrain"]["keep"]["picture"] == "IMG_7.jpg"
    text = layout_toml(edit(old, set={"A1": face}), notices)
    saved = tomllib.loads(text)
    assert saved["format"] == 2
    assert saved["terrain"]["keep"] == {"like": "woods", "my_picture": "IMG_7.jpg", "towns": 2}
    assert "# mine" in text
    assert "my_picture" in notices[0]
    with pytest.raises(InputError, match="not a built-in picture"):
        toml_layout("format = 2", "keep", tail=tail)


def test_a_table_describes_a_terrain_and_passes_over_the_users_own_columns():
    header = "count,front,back,front_like,front_picture,front_special,front_town"
    rows = [
        "2,Dark Tower,city,woods,tower,yes,x",
        "3,woods,,,photo.jpg,yes,Altdorf",
        "1,city,,,,yes,",
    ]
    write("t.csv", "\n".join([header, *rows]))
    inventory = read_inventory("t.csv", notices=(notices := []))
    assert inventory.terrains == (
        CustomTerrain("dark-tower", "wilderness", None, None, "tower", True, True),
    )
    assert [("row 3" in notice, "ignored" in notice) for notice in notices] == [(True, True)] * 3


def test_a_title_that_is_now_a_terrain_is_still_a_title():
    assert layout_of("Spaceport,\nwoods,city", name="m.csv").grid == {"A1": "woods", "B1": "city"}
    for title in ("Season 2: Orcs + Elves,", "Lake,Season 2"):
        assert len(layout_of(f"{title}\nwoods,city", name="m.csv").faces) == 2
    assert layout_of("hive city,\nwoods,city", name="m.csv").grid["A1"] == "hive-city"
    assert inventory_in("count,front\nRuins of old\n2,woods").total == 2


@pytest.mark.parametrize("name", ["t.toml", "t.csv", "t.xlsx"])
def test_inventory_add_defines_a_terrain(cli, name):
    cli(f"inventory new {name} -i fork-sprue")
    assert "--like wilderness" in cli(f"inventory add {name} 2 shrine", code=2).err
    for _ in range(2):
        cli(
            f"inventory add {name} 2 woods",
            "old shrine",
            *["--like", "hills", "--picture", "temple", "--town"],
        )
    cli(f"inventory add {name} 3 plains+road:bend")
    assert "differently" in cli(f"inventory add {name} 1 old-shrine --like sea", code=2).err
    inventory = read_inventory(name)
    assert inventory.terrains == (
        CustomTerrain("old-shrine", "mountain", picture="temple", town=True),
    )
    assert inventory.counts == (1, 1, 4, 3)
    assert name != "t.toml" or tomllib.loads(text_of(name))["format"] == 2


@pytest.mark.parametrize("ending", ["json", "tmx", "toml"])
def test_exports_read_back(ending):
    stock = read_inventory(CASES / "bridge-that-fits.toml")
    for layout in (
        read_layout(CASES / "bridge.txt", inventory=stock).with_tiles(),
        layout_of(" ".join(turn for face in SEAMED for turn in turns_of(face))),
    ):
        export(layout, f"m.{ending}", force=True)
        assert read_layout(f"m.{ending}").faces == layout.faces
    if ending == "json":
        saved = json.loads(text_of("m.json"))
        assert (saved["format"], saved["cells"][0]["road"]) == (2, ["E", "W"])


def test_every_picture_differs_in_colour_and_in_mono():
    for mono in (False, True):
        assert len({paint_for(name, Inventory(), mono) for name in PICTURES}) == len(PICTURES)
    own = Inventory(
        terrains=(CustomTerrain("keep", "sea", picture="tower"), CustomTerrain("reef", "sea"))
    )
    assert paint_for("keep", own, False) == paint_for("tower", Inventory(), False)
    red, _, blue = bytes.fromhex(paint_for("reef", own, False).ground[1:])
    assert blue > red
