"""Making, checking and keeping a map. Each action returns the new layout and what to say of it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mightytiles.api import workbench
from mightytiles.api.editing import Edit, edit
from mightytiles.api.generating import Request, candidates, generate
from mightytiles.api.growing import grow
from mightytiles.api.inputs import load_layout
from mightytiles.api.printing import candidate_caption
from mightytiles.api.repairing import repair
from mightytiles.chance import Dice
from mightytiles.climate.settings import CHOICES, Climate
from mightytiles.errors import InputError
from mightytiles.files.layout.writer import layout_toml
from mightytiles.grid.cells import moved, neighbours, offset_between
from mightytiles.grid.outlines import parse_shape
from mightytiles.model.layout import Layout
from mightytiles.model.players import with_players, without_player
from mightytiles.plan.changes import changes_between
from mightytiles.rules.rule_sets import RULE_SETS
from mightytiles.tiles.face import UNDECIDED
from mightytiles.tiles.notation import parse_face
from mightytiles.values import as_choice
from mightytiles.web.body import Body
from mightytiles.web.map_view import map_view

Outcome = tuple[Layout, list[str]]
_MOST_CANDIDATES = 12


def make(body: Body) -> dict[str, Any]:
    method = body.text("method") or "aasen"
    settings = {name: body.text(name) for name in CHOICES if body.text(name) and method == "world"}
    request = Request(
        tiles=body.tiles(),
        players=body.number("players", least=1),
        names=body.names(),
        shape=body.text("shape") or None,
        seed=body.number("seed"),
        rivers=body.number("rivers"),
        method=method,
        title=body.text("title") or None,
        climate=Climate(**settings),
    )
    results = candidates(request, min(body.number("count", least=1) or 1, _MOST_CANDIDATES))
    body.notices += results[0].notices
    if "[cells." in body.text("layout"):
        body.notices.append("This replaces your campaign map. Undo brings it back.")
    return {
        "candidates": [
            {
                "layout": layout_toml(result.layout),
                "picture": workbench.thumbnail(result.layout),
                "seed": str(result.layout.provenance.made and result.layout.provenance.made.seed),
                "remark": candidate_caption(result.layout)[1],
            }
            for result in results
        ]
    }


def change(body: Body) -> dict[str, Any]:
    layout, changes = _ACTIONS[as_choice(body.text("action") or "show", _ACTIONS)](body)
    return {**map_view(layout, body.inventory()), "changes": changes}


def _open(body: Body) -> Outcome:
    """A typed map is checked against My tiles. One that the program saved opens as it was."""
    reading, tiles = body.upload(), body.tiles()
    if reading.kind == "toml" and re.search(r"(?im)^\s*(\[\[\s*tiles|\[made\])", reading.text):
        tiles = None
    tiles = None if reading.is_export_with_tiles else tiles
    return load_layout(reading, body.notices, tiles, sketch=True).with_tiles(), []


def _outline(body: Body) -> Outcome:
    cells = parse_shape(body.text("shape")).cells(Dice(body.number("seed") or 0))
    return Layout.of(dict.fromkeys(cells, UNDECIDED), inventory=body.inventory()), []


def _settings(body: Body) -> Outcome:
    rules = as_choice(body.text("rules"), RULE_SETS)
    return body.layout().changed(rules=rules, title=body.text("title").strip()), []


def _use_my_tiles(body: Body) -> Outcome:
    return body.layout().with_inventory(body.inventory()).with_tiles(), []


def _add_player(body: Body) -> Outcome:
    layout = body.layout()
    if (seated := with_players(layout, None, [body.text("name")])) is layout:
        raise InputError("There is already a player of that name.")
    return seated, []


def _drop_player(body: Body) -> Outcome:
    return without_player(body.layout(), body.text("name")), []


def _edit(body: Body) -> Outcome:
    layout, tool, value = body.layout(), body.text("tool"), body.text("value")
    cell = moved(body.cell("cell"), layout.ground.origin)
    if cell not in layout.faces and tool != "paint":
        raise InputError("There is no tile there.")
    if not any(place in layout.faces for place in (cell, *neighbours(cell))):
        raise InputError("A new tile must touch the map.")
    if tool == "paint":
        brush = parse_face(value, layout.inventory.classes)
        tool, value = "set", str(workbench.painted(layout, cell, brush))
    edits = [Edit(tool, cell, value)]
    if tool == "describe":
        edits = [Edit("name", cell, body.text("name")), Edit("note", cell, body.text("note"))]
    result = edit(layout, edits)
    body.notices += result.notices
    if result.layout.ground.origin != layout.ground.origin:
        first = min(layout.faces)
        now = result.layout.label(
            moved(first, offset_between(layout.ground.origin, result.layout.ground.origin))
        )
        body.notices.append(
            f"To make room, every cell has a new name: {layout.label(first)} is now {now}."
        )
    return result.layout, []


def _reroll(body: Body) -> Outcome:
    """Fill the empty cells, and with `all`, every other cell that isn't locked or in play."""
    layout = body.layout()
    locked = set(body.texts("locked"))
    free = layout.faces.keys() - layout.campaign.holdings.keys() if body.flag("all") else set()
    cells = [cell for cell in free if workbench.cell_key(layout, cell) not in locked]
    start = layout.with_tiles().with_faces(dict.fromkeys(cells, UNDECIDED))
    # A capital on a rerolled cell is chosen afresh, unless a campaign has begun.
    if not layout.campaign.holdings:
        reseated = (replace(p, capital=None) if p.capital in cells else p for p in start.players)
        start = start.changed(players=tuple(reseated))
    result = generate(Request(start=start, seed=body.number("seed")))
    body.notices += result.notices
    return result.layout, []


def _repair(body: Body) -> Outcome:
    repaired = repair(body.layout(sketch=False))
    return repaired.result.layout, [*repaired.changes, repaired.summary]


def _grow(body: Body) -> Outcome:
    old, tiles = body.layout(sketch=False), body.tiles()
    if tiles and tiles.inventory.total > old.inventory.total:
        old = old.with_inventory(tiles.inventory)
    players, side = body.number("players", least=1), body.text("side") or None
    result = grow(old, players, body.number("tiles"), body.names(), side, body.number("seed"))
    changes = changes_between(old, result.layout)
    return result.layout, [
        *(line for _, lines in changes.sections() for line in lines),
        *changes.rename_note(),
    ]


_ACTIONS: dict[str, Callable[[Body], Outcome]] = {
    "show": lambda body: (body.layout(), []),
    "open": _open,
    "outline": _outline,
    "settings": _settings,
    "use-my-tiles": _use_my_tiles,
    "add-player": _add_player,
    "drop-player": _drop_player,
    "edit": _edit,
    "reroll": _reroll,
    "repair": _repair,
    "grow": _grow,
}
