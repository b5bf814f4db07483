"""A map as the page shows it. Every word and picture comes from here, not from JavaScript."""

from typing import Any

from mightytiles.api import workbench
from mightytiles.api.checking import validate, verdict
from mightytiles.files.layout.writer import layout_toml
from mightytiles.grid.cells import column_of
from mightytiles.messages import Notices, Voice
from mightytiles.model.campaign import Holding
from mightytiles.model.layout import Layout
from mightytiles.plan import remarks
from mightytiles.plan.starts import spreads, starts_table, starts_verdict
from mightytiles.rules.fairness import fairness_of
from mightytiles.tiles.face import UNDECIDED
from mightytiles.tiles.inventory import Inventory
from mightytiles.words import counted


def map_view(layout: Layout, my_tiles: Inventory, voice: Voice, notices: Notices) -> dict[str, Any]:
    report, fairness, empty = validate(layout), fairness_of(layout), len(layout.undecided)
    cells = {}
    for cell in [*sorted(layout.faces), *workbench.places_beside(layout)]:
        holding, face = layout.campaign.holdings.get(cell, Holding()), layout.faces.get(cell)
        cells[workbench.cell_key(layout, cell)] = {
            "row": cell[0],
            "column": column_of(cell, layout.ground.shifted),
            "label": layout.label(cell) if face else "",
            "face": "empty" if face == UNDECIDED else str(face or ""),
            **vars(holding),
        }
    made = remarks.still_as_made(layout)
    as_rolled = made and made.seed is not None and "from" not in made.options
    seed = [f"Seed {made.seed}"] if made and as_rolled else []
    hints = [] if empty else map(voice.say, report.hints)
    unfinished = f"{counted(empty, 'cell is', 'cells are')} still empty."
    return {
        "layout": layout_toml(layout, notices),
        "picture": workbench.editor_picture(layout, report),
        "title": layout.title,
        "rules": layout.rules,
        "summary": ". ".join([remarks.summary_of(layout), *seed, *remarks.wish_note(layout)]),
        "legal": report.legal and not empty,
        "empty": empty,
        "verdict": unfinished if empty and report.legal else verdict(report),
        "problems": [*remarks.problem_lines(report), *hints],
        "stock": [voice.say(note) for note in remarks.stock_notes(layout)],
        "otherTiles": bool(my_tiles.total) and my_tiles.stacks != layout.inventory.stacks,
        "cells": cells,
        "palette": [
            {
                "face": str(face),
                "words": face.in_words(),
                "left": left,
                "picture": workbench.face_picture(face, layout.inventory.terrains),
            }
            for face, left in workbench.faces_left(layout).items()
        ],
        "players": [{"name": p.name, "color": layout.campaign.color_of(p)} for p in layout.players],
        "fairness": starts_table(fairness) if fairness else [],
        "startsVerdict": starts_verdict(fairness) if fairness else "",
        "spreads": spreads(fairness) if fairness else "",
        "holdings": remarks.holdings_table(layout),
    }
