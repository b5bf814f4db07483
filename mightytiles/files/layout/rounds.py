"""[[rounds]]: the first record has the whole map, and each later one what changed.

A record names cells and players as they were then, so none is ever rewritten.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from mightytiles.errors import InputError
from mightytiles.files.inventory.as_toml import inventory_from, terrain_values
from mightytiles.files.keys import known_keys
from mightytiles.files.layout.campaign import markers_from, player_values, players_from
from mightytiles.files.layout.grid_text import faces_of, grid_from_text, grid_lines
from mightytiles.files.reading import Reading
from mightytiles.files.toml.text import toml_block, toml_lines, toml_value
from mightytiles.grid.cells import Cell, Shifted, columns_and_rows, label_to_cell
from mightytiles.limits import (
    MAX_LISTED_PLAYERS,
    check_cell_count,
    check_grid_size,
    check_round_count,
)
from mightytiles.model.campaign import Holding
from mightytiles.model.layout import Layout
from mightytiles.model.players import check_player
from mightytiles.model.score import parse_score
from mightytiles.model.season import Round
from mightytiles.tiles.inventory import Inventory
from mightytiles.tiles.notation import parse_face
from mightytiles.values import as_choice, as_rows, as_switch, as_table, as_text, as_whole, as_words

ROUND_KEYS = (
    *("round", "note", "assumed", "title", "shifted", "origin", "terrain", "map", "tiles"),
    *("players", "order", "held", "freed", "markers", "names", "score"),
    *("later_renamed", "later_retired"),
)
ROUNDS_COMMENT = "# The start of play, and then what changed in each round."
_BEFORE_PLAY = Round(Layout.of({}))


def round_blocks(rounds: Sequence[Round]) -> Iterator[str]:
    for number, (before, now) in enumerate(zip((_BEFORE_PLAY, *rounds), rounds, strict=False)):
        values: dict[str, Any] = {
            "round": number,
            "note": now.note or None,
            "assumed": now.is_assumed or None,
        }
        values |= _changes(before, now.map)
        values["later_renamed"] = {old: new for old, new in now.became.items() if new} or None
        values["later_retired"] = [old for old, new in now.became.items() if not new] or None
        rows = "".join(f"  {toml_value(row)},\n" for row in values.pop("players") or ())
        block = toml_block("[[rounds]]", values) + f"players = [\n{rows}]\n" * bool(rows)
        if number:
            yield block
            continue
        lines = "".join(f"{line}\n" for line in grid_lines(now.map.faces, now.map.ground.shifted))
        yield f"{ROUNDS_COMMENT}\n{block}map = {toml_lines(lines)}\n"


def rounds_from(reading: Reading, rows: object) -> tuple[Round, ...]:
    rounds = [_BEFORE_PLAY]
    for number, row in enumerate(rows := as_rows(rows, "rounds")):
        with reading.at(place := f"[[rounds]] round {number}"):
            values = known_keys(reading, place, row, ROUND_KEYS)
            if as_whole(values.get("round", -1)) != number:
                raise InputError(
                    f"expected round = {number}. Each round builds on the one before, so none can "
                    f"be left out."
                )
            then = _with_ground(reading, rounds[-1], values)
            check_round_count(len(rows) - 1, len(then.faces))
            then = _with_holdings(_with_players(reading, then, values, place), values)
            renamed = as_table(values.get("later_renamed", {}))
            became = {check_player(old, then): as_text(new) for old, new in renamed.items()}
            became |= {
                check_player(old, then): "" for old in as_words(values.get("later_retired", []))
            }
            note, is_assumed = as_text(values.get("note", "")), values.get("assumed", False)
            rounds.append(Round(then, note, became, as_switch(is_assumed)))
        if len(rounds) < number + 2:
            break  # the rest can't be understood without this one
    return tuple(rounds[1:])


def _carried_on(before: Round, origin: Cell) -> Layout:
    """What the next record starts from."""
    layout = replace(before.map, campaign=before.map.campaign.renamed(before.became))
    return layout.aligned_with(Layout.of({}, origin=origin))


def _changes(before: Round, now: Layout) -> dict[str, Any]:
    was, label = _carried_on(before, now.ground.origin), now.label
    tiles = {label(c): str(face) for c, face in now.faces.items() if was.faces.get(c) != face}
    tiles |= {label(cell): "." for cell in was.faces if cell not in now.faces}
    cells = sorted(c for c in {*was.campaign.holdings, *now.campaign.holdings} if c in now.faces)
    pairs = {label(cell): (was.campaign.on(cell), now.campaign.on(cell)) for cell in cells}
    held: dict[str, list[str]] = {}
    for name, (old, new) in pairs.items():
        if old.held_by != new.held_by:
            held.setdefault(new.held_by, []).append(name)
    names = [player.name for player in now.players]
    unless_told = list(dict.fromkeys([*(player.name for player in was.players), *names]))
    found: dict[str, Any] = {
        "shifted": now.ground.shifted != was.ground.shifted and now.ground.shifted,
        "origin": now.ground.origin != before.map.ground.origin and label(now.ground.origin),
        "terrain": {
            each.name: {k: v for k, v in terrain_values(each).items() if v is not None}
            for each in now.inventory.terrains
            if each not in was.inventory.terrains
        }
        | {
            each.name: {}
            for each in was.inventory.terrains
            if each.name not in {other.name for other in now.inventory.terrains}
        },
        "tiles": bool(was.faces) and dict(sorted(tiles.items())),
        "players": [player_values(p, now) for p in now.players if p not in was.players],
        "order": names != unless_told and names,
        "held": {name: ",".join(labels) for name, labels in held.items() if name},
        "freed": ",".join(held.get("", ())),
        "markers": {
            at: new.markers for at, (old, new) in pairs.items() if old.markers != new.markers
        },
        "names": {at: new.name for at, (old, new) in pairs.items() if old.name != new.name},
    }
    return {
        "title": now.title if now.title != was.title else None,
        **{key: value or None for key, value in found.items()},
        "score": now.campaign.score if now.campaign.score != was.campaign.score else None,
    }


def _with_ground(reading: Reading, before: Round, values: Mapping[str, Any]) -> Layout:
    stated = values.get("shifted", before.map.ground.shifted)
    shifted, origin = cast(Shifted, as_choice(stated, ("even", "odd"))), before.map.ground.origin
    origin = label_to_cell(as_text(values["origin"]), shifted) if "origin" in values else origin
    layout = _carried_on(before, origin).changed(shifted=shifted)
    if tables := as_table(values.get("terrain", {})):
        new = inventory_from(reading, {"terrain": {k: v for k, v in tables.items() if v}}).terrains
        terrains = [*new, *(each for each in layout.inventory.terrains if each.name not in tables)]
        inventory = Inventory(terrains=tuple(sorted(terrains, key=lambda each: each.name)))
        layout = layout.changed(inventory=inventory)
    known, faces = layout.inventory.classes, dict(layout.faces)
    if "map" in values:
        faces = faces_of(
            reading, grid_from_text(reading, str(values["map"]), "map"), shifted, known
        )
    for label, text in as_table(values.get("tiles", {})).items():
        if text == ".":
            faces.pop(label_to_cell(label, shifted), None)
        else:
            faces[label_to_cell(label, shifted)] = parse_face(as_text(text), known)
    if not faces:
        raise InputError("its map has no tiles.")
    if faces == layout.faces:
        return layout
    check_cell_count(len(faces), "its map")
    check_grid_size(*columns_and_rows(faces, shifted), "its map")
    holdings = {cell: on for cell, on in layout.campaign.holdings.items() if cell in faces}
    return layout.changed(faces=faces, holdings=holdings)


def _with_players(
    reading: Reading, layout: Layout, values: Mapping[str, Any], place: str
) -> Layout:
    players = {player.name: player for player in layout.players}
    changed = players_from(
        reading, values.get("players", []), layout.ground.shifted, f"{place}, players"
    )
    players |= {player.name: player for player in changed}
    order = as_words(values.get("order", list(players)))
    if sorted(order) != sorted(players):
        raise InputError("its order must name each of its players once.")
    if len(order) > MAX_LISTED_PLAYERS:
        raise InputError(f"this is over the limit of {MAX_LISTED_PLAYERS} players.")
    return layout.changed(
        players=tuple(players[name] for name in order),
        title=as_text(values.get("title", layout.title)),
        score=parse_score(values["score"]) if "score" in values else layout.campaign.score,
    )


def _with_holdings(layout: Layout, values: Mapping[str, Any]) -> Layout:
    holdings = dict(layout.campaign.holdings)

    def change(cells: object, **value: Any) -> None:
        for cell in layout.tiles_in(as_text(cells)) if cells else ():
            holdings[cell] = replace(holdings.get(cell, Holding()), **value)

    change(values.get("freed"), held_by="")
    for name, cells in as_table(values.get("held", {})).items():
        change(cells, held_by=check_player(name, layout))
    for label, markers in as_table(values.get("markers", {})).items():
        change(label, markers=markers_from(markers))
    for label, name in as_table(values.get("names", {})).items():
        change(label, name=as_text(name))
    nothing = Holding()
    return layout.changed(holdings={cell: on for cell, on in holdings.items() if on != nothing})
