import json
import math
import os
import subprocess
from pathlib import Path

import pytest
import pytiled_parser
from PIL import Image

from mightytiles import read_layout
from mightytiles.tiles.face import Face
from tests.support.helpers import LAYOUTS, ROOT, program, text_of, write
from tests.support.printed import STEP


def test_png(cli):
    cli("export --width 701 -o map.png", LAYOUTS / "campaign.toml")
    with Image.open("map.png") as image:
        assert image.width == 701
        assert image.height == pytest.approx(701 * 6.5 / (5.5 * 3**0.5), abs=1)
    assert "--to" in cli("export -o map.gif", LAYOUTS / "campaign.toml", code=2).err


def test_json_agrees_with_the_checklist(cli):
    cli("generate --seed 1 -o m")
    cli("export m/layout.toml --to json -o map.json")
    cells = json.loads(text_of("map.json"))["cells"]
    assert {(str(c["step"]), c["cell"], c["face"]) for c in cells} == set(
        STEP.findall(text_of("m/checklist.md"))
    )
    assert all(
        c["cell"] == f"{chr(64 + c['column'])}{c['row']}" and c["tile"]["front"] for c in cells
    )


def turns_on_a_map():
    """A lopsided fork, a bend and a spring, each in all six turns."""
    faces = [Face("river", 0b010110), Face("river", 0b010100), Face("hills", 0b000001)]
    write("m.txt", "\n".join(" ".join(str(face.turned(n)) for n in range(6)) for face in faces))


def test_tmx_is_read_by_another_parser(cli):
    turns_on_a_map()
    cli("export m.txt --to tmx -o out/map.tmx")
    tiled = pytiled_parser.parse_map(Path("out/map.tmx"))
    assert (tiled.orientation, tuple(tiled.map_size)) == ("hexagonal", (6, 3))
    assert [gid >> 28 for gid in tiled.layers[0].data[2]] == [0, 2, 1, 0xC, 0xE, 0xD]
    assert tiled.tilesets[1].tiles[0].properties == {"face": "hills:NE"}


@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_tiled_draws_the_rivers_at_their_edges_in_all_six_turns(cli, shifted):
    rasterizer = program("tmxrasterizer")
    turns_on_a_map()
    cli(f"export m.txt --shifted {shifted} --to tmx -o map.tmx")
    subprocess.run(
        [rasterizer, "map.tmx", "map.png"],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
    )
    with Image.open("map.png") as picture:
        image = picture.convert("RGB")
    for (row, q), face in read_layout("m.txt").faces.items():
        x, y = 52 + 104 * (q + row // 2) + 52 * ((row + (shifted == "odd")) % 2), 60 + 90 * row
        for edge in range(6):
            angle = math.radians(30 + 60 * edge)
            pixel = image.getpixel(
                (round(x + 49 * math.sin(angle)), round(y - 49 * math.cos(angle)))
            )
            assert (math.dist(pixel, (0x3F, 0x94, 0xD8)) < 30) == bool(face.edges >> edge & 1)


def test_the_tileset_keeps_the_released_ids_and_adds_the_faces_to_paint_with(cli):
    def faces_and_data(path):
        tiled = pytiled_parser.parse_map(Path(path))
        return [t.properties["face"] for t in tiled.tilesets[1].tiles.values()], tiled.layers[
            0
        ].data

    saved = ROOT / "tests" / "format1"
    cli("export -o map.tmx", saved / "campaign.toml")
    (old, old_data), (new, new_data) = map(faces_and_data, (saved / "export.tmx", "map.tmx"))
    assert (new[: len(old)], new_data) == (old, old_data)
    assert "bridge:E-W" in new[len(old) :]
    cli("export -o map.tmx", write("m.txt", "woods"))
    assert {"sea", "river:E-W"} < set(faces_and_data("map.tmx")[0])
