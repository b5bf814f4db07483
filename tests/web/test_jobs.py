"""The page's jobs, with no server."""

import base64
import json
import subprocess
import sys

import pytest

from mightytiles import export, read_layout
from mightytiles.files.inventory.as_toml import inventory_toml
from mightytiles.files.layout.writer import layout_toml
from mightytiles.making.request import MapRequest
from mightytiles.web import jobs, map_jobs
from mightytiles.web.jobs import dispatch
from tests.support.helpers import LAYOUTS, layout_of, text_of
from tests.support.trials import BOX

CAMPAIGN = layout_toml(read_layout(LAYOUTS / "campaign.toml", inventory=BOX).with_tiles())
WORK = {"inventory": inventory_toml(BOX), "layout": CAMPAIGN}
PRINT = {"paper": "a4", "order": "rows", "mono": False, "brief": True, "anyway": False}


def upload(name, text):
    return {"action": "open", "name": name, "data": base64.b64encode(text.encode()).decode()}


def click(tool, cell="1,1", **more):
    return "map", {"action": "edit", "tool": tool, "cell": cell, "value": "", **more}


# Each would succeed, and has every key that its action reads.
REQUESTS = [
    ("tiles", {"action": "show"}),
    ("tiles", upload("tiles.csv", "count,front\n3,woods")),
    ("tiles", {"action": "box", "set": "fork-sprue"}),
    ("tiles", {"action": "count", "row": 1, "by": -1}),
    ("tiles", {"action": "drop", "row": 1}),
    ("tiles", {"action": "counted"}),
    ("tiles", {"action": "terrain", "name": "ruins", "like": "wilderness", "color": "#b8a890"}),
    ("tiles", {"action": "add", "count": "2", "front": "bend", "back": "woods", "owner": "Bo"}),
    ("face", {"terrain": "river", "edges": ["E", "W"]}),
    ("make", dict.fromkeys(MapRequest.settings()) | {"shape": "hexagon:7", "seed": 1, "count": 1}),
    ("make", {"method": "world", "shape": "hexagon:7", "seed": 1, "land": "large", "band": "all"}),
    ("map", {"action": "show"}),
    ("map", upload("map.txt", text_of(LAYOUTS / "river-valley.txt"))),
    ("map", {"action": "outline", "shape": "island:9", "seed": 1}),
    ("map", {"action": "settings", "rules": "free", "title": "Marches"}),
    ("map", {"action": "use-my-tiles"}),
    ("map", {"action": "add-player", "name": "Åse"}),
    ("map", {"action": "drop-player", "name": "Red"}),
    ("map", {"action": "reroll", "all": True, "locked": ["0,0"], "seed": 1}),
    ("map", {"action": "repair"}),
    ("map", {"action": "repair", "window": "C2", "shape": "hexagon:3"}),
    ("map", {"action": "grow", "players": 3, "tiles": 5, "names": "Bo", "side": "E", "seed": 1}),
    *(click(tool) for tool in ("clear", "flip", "turn")),
    *(click(tool, value="woods") for tool in ("paint", "set")),
    *(click(tool, "0,0", value="Red") for tool in ("hold", "capital", "name", "note")),
    click("swap", value="A1"),
    click("mark", value="castle"),
    click("unmark", "2,2", value="mine"),
    click("describe", name="Crow Wood", note="besieged"),
    ("step", {"index": 3, **PRINT}),
    ("download", {"file": "checklist.md", "tile_mm": 50, **PRINT}),
    *(
        ("download", {"file": name})
        for name in ("my-tiles.toml", "my-tiles.csv", "my-tiles.xlsx", "layout.toml")
    ),
]
PICTURES = [("download", {"file": name}) for name in ("sheet.pdf", "map.svg", "map.png")]
JUNK = [None, 5, -1, 1.5, True, "x", "\ud800", [1], {"a": 1}]


def name_of(case):
    job, body = case
    return " ".join([job, *(body[k] for k in ("action", "tool", "file", "method") if body.get(k))])


def test_every_job_and_action_has_a_request():
    assert {job for job, _ in REQUESTS} == jobs._JOBS.keys()
    assert {body["action"] for job, body in REQUESTS if job == "map"} == map_jobs._ACTIONS.keys()


@pytest.mark.parametrize("case", REQUESTS + PICTURES, ids=name_of)
def test_a_good_request_succeeds_and_a_spoilt_one_is_no_fault(case):
    job, own = case
    body = WORK | own
    assert dispatch(job, body).get("error") is None
    for key in body if case in REQUESTS else ["layout"]:
        for junk in JUNK:
            answer = dispatch(job, body | {key: junk})
            assert answer.get("error") or "notices" in answer, (key, junk)
            json.dumps(answer | {"file": None})


@pytest.mark.parametrize("job", [*jobs._JOBS, "nothing"])
def test_a_body_that_is_no_table_is_refused(job):
    assert all(dispatch(job, junk)["error"] for junk in (None, 5, "x", [1]))


@pytest.mark.parametrize(
    ("job", "body", "words"),
    [
        ("map", {"action": "add-player", "name": " red"}, "each player needs a different name"),
        ("tiles", {"action": "add", "count": "1", "front": "river"}, "where the river runs"),
        ("map", upload("globe.toml", "size = 2\n[hexes]"), "globe. In a terminal, run “mighty"),
    ],
)
def test_the_librarys_refusals_reach_the_page(job, body, words):
    assert words in dispatch(job, WORK | body)["error"]


def test_the_pages_picture_is_the_exported_one(tmp_path):
    [path] = export(layout_of(CAMPAIGN, name="map.toml"), tmp_path / "map.png")
    assert dispatch("download", WORK | {"file": "map.png"})["file"] == path.read_bytes()


def test_a_map_is_made_and_shown_with_no_server_and_no_pdf_or_picture_library():
    script = (
        "import sys; from mightytiles.web.jobs import dispatch;"
        "[made] = dispatch('make', {'players': 4, 'seed': 1, 'title': 'Zoe'})['candidates'];"
        "shown = dispatch('map', {'layout': made['layout']});"
        "assert shown['legal'] and '</text>' in shown['picture'];"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "mightytiles.art.map_art" in loaded
    assert not {"flask", "werkzeug", "reportlab", "PIL", "pypdfium2"} & loaded
