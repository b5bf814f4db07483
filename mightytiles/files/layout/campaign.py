"""Reading a layout's players, and what is on its cells."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.keys import known_keys
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import Cell, Shifted, label_to_cell
from mightytiles.limits import MAX_LISTED_PLAYERS
from mightytiles.model.campaign import BOX_MARKERS, Holding, Player
from mightytiles.model.layout import Layout
from mightytiles.model.players import check_player
from mightytiles.values import as_color, as_rows, as_table, as_text, as_words
from mightytiles.words import quoted, tidy

START_KEYS = ("homes", "seats")  # of [made].options, where an older program leaves them be
PLAYER_KEYS, CELL_KEYS = ("name", "color", "capital"), ("held_by", "markers", "name", "note")


def players_from(
    reading: Reading, rows: object, shifted: Shifted, within: str = "[[players]]"
) -> Iterator[Player]:
    names, spellings = set[str](), dict[str, str]()
    if len(rows := as_rows(rows, "players")) > MAX_LISTED_PLAYERS:
        raise InputError(f"this is over the limit of {MAX_LISTED_PLAYERS} players.")
    for number, row in enumerate(rows, start=1):
        with reading.at(place := f"{within} row {number}"):
            values = known_keys(reading, place, row, PLAYER_KEYS, "players")
            team = values.get("team", "")
            name = as_text(values.get("name", "")) or f"Player {number}"
            if tidy(name) in names:
                raise InputError(f"two players are called {quoted(name)}.")
            names.add(tidy(name))
            capital = as_text(values.get("capital", ""))
            yield Player(
                name,
                as_color(values["color"]) if "color" in values else None,
                label_to_cell(capital, shifted) if capital else None,
                spellings.setdefault(tidy(team), team),
            )


def player_values(player: Player, layout: Layout) -> dict[str, Any]:
    capital = player.capital and layout.label(player.capital)
    values = {"name": player.name, "color": player.color, "capital": capital, "team": player.team}
    return {key: value for key, value in values.items() if value}


def holdings_from(reading: Reading, tables: object, layout: Layout) -> dict[Cell, Holding]:
    holdings: dict[Cell, Holding] = {}
    for label, table in as_table(tables).items():
        with reading.at(place := f"[cells.{quoted(label)[1:-1]}]"):
            if (cell := layout.tile_at(label)) in holdings:
                raise InputError("this cell is given twice.")
            values = known_keys(reading, place, table, CELL_KEYS)
            holder = as_text(values.get("held_by", ""))
            holdings[cell] = Holding(
                holder and check_player(holder, layout),
                markers_from(values.get("markers", [])),
                as_text(values.get("name", "")),
                as_text(values.get("note", "")),
            )
    return {cell: on for cell, on in holdings.items() if on != Holding()}


def markers_from(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(marker_name, as_words(value))))


def marker_name(text: str) -> str:
    """The box's three markers in any case; any other word as it was typed."""
    return tidy(text) if tidy(text) in BOX_MARKERS else text.strip()


def homes_from(value: object, layout: Layout) -> dict[Cell, str]:
    homes: dict[Cell, str] = {}
    for entry in as_words(value):
        name, _, cells = entry.rpartition("=")
        with suppress(InputError):  # only a record, which a hand edit may have outdated
            land = layout.tiles_in(cells)
            heirs = [p.name for p in layout.players if tidy(p.name) == tidy(name)]
            heirs += [p.name for p in layout.players if p.capital in land]
            homes |= dict.fromkeys(land, heirs[0]) if heirs else {}
    return homes


def home_entries(homes: Mapping[Cell, str], layout: Layout) -> list[str]:
    cells: dict[str, list[str]] = {}
    for cell, name in sorted(homes.items()):
        cells.setdefault(name, []).append(layout.label(cell))
    return [f"{name}={','.join(labels)}" for name, labels in cells.items()]
