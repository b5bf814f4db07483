"""Making, checking and keeping a map. Each action returns the new layout and what to say of it."""

from collections.abc import Callable, Sequence
from typing import Any

from mightytiles.api import workbench
from mightytiles.api.editing import Edit
from mightytiles.api.generating import candidates, empty_map, generate, rerollable
from mightytiles.api.growing import GrowRequest, grow, with_larger_stock
from mightytiles.api.repairing import RepairRequest, repair
from mightytiles.files.layout.writer import layout_toml
from mightytiles.grid.cells import moved
from mightytiles.grid.outlines import parse_shape
from mightytiles.making.request import MapRequest
from mightytiles.model.layout import Layout
from mightytiles.model.players import with_new_names, with_players
from mightytiles.plan.changes import changes_between
from mightytiles.plan.remarks import candidate_caption
from mightytiles.rules.rule_sets import RULE_SETS
from mightytiles.values import as_choice
from mightytiles.web.body import Body
from mightytiles.web.map_view import map_view

Outcome = tuple[Layout, Sequence[str]]
_MOST_CANDIDATES = 12


def make(body: Body) -> dict[str, Any]:
    count = min(body.number("count", least=1) or 1, _MOST_CANDIDATES)
    results = candidates(MapRequest.of(body.values), count, body.notices, body.tiles(), None)
    if body.text("layout") and body.layout().campaign.holdings:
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
    return {**map_view(layout, body.inventory(), body.voice, body.notices), "changes": changes}


def _outline(body: Body) -> Outcome:
    shape = parse_shape(body.text("shape"))
    return empty_map(shape, body.number("seed") or 0, body.inventory()), []


def _settings(body: Body) -> Outcome:
    rules = as_choice(body.text("rules"), RULE_SETS)
    return body.layout().changed(rules=rules, title=body.text("title").strip()), []


def _add_player(body: Body) -> Outcome:
    layout = body.layout()
    return with_players(layout, None, [*(p.name for p in layout.players), body.text("name")]), []


def _edit(body: Body) -> Outcome:
    layout, tool = body.layout(), body.text("tool")
    cell = moved(body.cell("cell"), layout.ground.origin)
    edits = [Edit(tool, cell, body.text("value"))]
    if tool == "describe":
        edits = [Edit(key, cell, body.text(key)) for key in ("name", "note")]
    return workbench.clicked(layout, edits, body.notices), []


def _reroll(body: Body) -> Outcome:
    """Fill the empty cells, and with `all`, every other cell that may be rerolled."""
    layout, keys = body.layout(), set(body.texts("locked"))
    locked = [cell for cell in layout.faces if workbench.cell_key(layout, cell) in keys]
    cells = rerollable(layout, locked) if body.values.get("all") else None
    request = MapRequest(reroll=cells, seed=body.values.get("seed"))
    return generate(request, body.notices, start=layout).layout, []


def _repair(body: Body) -> Outcome:
    layout, _, told = repair(body.layout(sketch=False), RepairRequest.of(body.values), body.notices)
    return layout, told


def _grow(body: Body) -> Outcome:
    old = with_larger_stock(body.layout(sketch=False), body.tiles())
    new = grow(old, GrowRequest.of(body.values), body.notices).layout
    changes = changes_between(old, new)
    return new, [line for _, lines in changes.sections() for line in lines] + changes.rename_note()


_ACTIONS: dict[str, Callable[[Body], Outcome]] = {
    "show": lambda body: (body.layout(), []),
    "open": lambda body: (workbench.open_map(body.upload(), body.tiles(), body.notices), []),
    "outline": _outline,
    "settings": _settings,
    "use-my-tiles": lambda body: (body.layout().with_inventory(body.inventory()).with_tiles(), []),
    "add-player": _add_player,
    "drop-player": lambda body: (with_new_names(body.layout(), {body.text("name"): ""}), []),
    "edit": _edit,
    "reroll": _reroll,
    "repair": _repair,
    "grow": _grow,
}
