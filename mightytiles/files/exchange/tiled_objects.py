"""What stands on a Tiled map's cells, and its map properties."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from mightytiles.errors import InputError
from mightytiles.files.exchange.parsing import parse_json
from mightytiles.files.exchange.parts import as_list, inventory_values
from mightytiles.files.exchange.placing import Placing, Spot
from mightytiles.files.exchange.tiled_layers import Layer, pixels, properties_of
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import Cell
from mightytiles.limits import MAX_PLACES
from mightytiles.values import as_switch, as_table, as_text, as_whole, as_words
from mightytiles.words import did_you_mean, listed, quoted, tidy

_KEYS = ("name", "held_by", "markers", "note", "capital", "allow", "origin", "pick")


class Hexes(NamedTuple):
    """A map's hexes in pixels."""

    size: complex
    side: int
    placing: Placing

    def centre(self, spot: Spot) -> complex:
        size, (along, line) = self.size, spot
        if self.placing.flat:
            size, (line, along) = _swapped(size), spot
        staggered = line % 2 == self.placing.odd_staggered
        step = complex(size.real * (along + staggered / 2), (size.imag + self.side) / 2 * line)
        return _swapped(step + size / 2) if self.placing.flat else step + size / 2

    def spot_at(self, point: complex) -> Spot:
        step = self.centre((2, 2)) - self.centre((0, 0))
        x, y = int(2 * point.real // step.real), int(2 * point.imag // step.imag)
        near = ((x - left, y - up) for left in (0, 1) for up in (0, 1))
        return min(near, key=lambda spot: abs(self.centre(spot) - point))


def list_property(words: Sequence[str]) -> str:
    """With commas, unless a word would be misread so."""
    plain = not any(re.search(r"[,\[]", word) for word in words)
    return ", ".join(words) if plain else json.dumps(words, ensure_ascii=False)


def map_values(reading: Reading, top: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in properties_of(top).items() if value != ""}
    values: dict[str, Any] = {
        k: given[k] for k in ("title", "rules", "sides", "board", "tile_mm") if k in given
    }
    with suppress(InputError):  # or it is a property of the user's own
        values |= {"wants": _listed_in(given["wants"])} if "wants" in given else {}
    for key in ("title", "rules", "sides", "allow", "players", "made"):
        reading.places[key] = reading.places[f"[{key}]"] = f"map property {key}"
    with reading.at("allow"):
        values["allow"] = _listed_in(given.get("allow", ""))
    with reading.at("players"):
        values["players"] = []
        for number, entry in enumerate(_listed_in(given.get("players", "")), start=1):
            reading.places[f"[[players]] row {number}"] = f"map property players, {quoted(entry)}"
            name, color = entry.rsplit(None, 1) if re.search(r"\s#\w{6}$", entry) else (entry, "")
            values["players"].append({"name": name} | ({"color": color} if color else {}))
    with suppress(InputError):  # or it is a property of the user's own
        teams = as_table(parse_json(as_text(given.get("teams", "{}"))))
        for player in values["players"]:
            player |= {"team": teams[player["name"]]} if player["name"] in teams else {}
    with reading.at("made"):
        if "made" in given:
            values["made"] = parse_json(as_text(given["made"]))
    with reading.at(place := "map property inventory"):
        inventory = parse_json(as_text(given.get("inventory", "{}")))
        values |= inventory_values(reading, inventory, place)
    return values


def add_objects(
    reading: Reading,
    document: dict[str, Any],
    layers: Sequence[Layer],
    hexes: Hexes,
    tiles: Mapping[Spot, str],
) -> dict[Cell, int]:
    """Fill in the document's cells, capitals, allowances and origin, and return the picks."""
    picks, strays = {}, []
    holdings = document["cells"] = {}
    for place, point, given in _objects(reading, layers):
        with reading.at(place):
            spot = hexes.spot_at(point)
            if "pick" in given:
                picks[hexes.placing.cell(spot)] = as_whole(given.pop("pick"))
            is_origin = as_switch(given.pop("origin", False))
            label = hexes.placing.label(spot) if abs(complex(*spot)) < MAX_PLACES else None
            if label and is_origin:
                document["origin"] = label
            if label and "capital" in given:
                _set_capital(document["players"], as_text(given.pop("capital")), label)
            if label and "allow" in given:
                document["allow"] += [f"{code}:{label}" for code in _listed_in(given.pop("allow"))]
                reading.places["allow"] = "an allow property"
            if given and spot in tiles:
                reading.places[f"[cells.{label}]"] = place
                _add(holdings.setdefault(label, {}), given)
            elif given:
                strays.append(place)
    if strays:
        reading.notice(listed(strays, most=3), "skipped, as there is no tile there.")
    return picks


def _objects(
    reading: Reading, layers: Sequence[Layer]
) -> Iterator[tuple[str, complex, dict[str, Any]]]:
    """Each object's name in messages, its middle, and what it says. Hidden ones count too."""
    for layer in layers:
        with reading.at(layer.place):
            for item in map(as_table, as_list(layer.values.get("objects", []))):
                said = {"name": item.get("name", "")} | properties_of(item)
                given = {key: said[key] for key in _KEYS if said.get(key, "") != ""}
                place = f"object {as_whole(item.get('id', 0))}"
                if given and item.keys() & {"polygon", "polyline"}:
                    reading.notice(place, "skipped, as a line or an area is on no one cell.")
                elif given:
                    size = pixels(item, "width", "height")
                    if "gid" in item:  # a picture stands on its bottom left corner
                        size = size.conjugate()
                    yield place, layer.offset + pixels(item, "x", "y") + size / 2, given


def _set_capital(players: list[dict[str, str]], name: str, label: str) -> None:
    player = next((each for each in players if tidy(each["name"]) == tidy(name)), None)
    if player is None:
        hint = did_you_mean(name, [each["name"] for each in players])
        raise InputError(f"{quoted(name)} is not in the map property players.{hint}")
    if player.setdefault("capital", label) != label:
        raise InputError(f"{quoted(name)} has another capital, at {player['capital']}.")


def _add(holding: dict[str, Any], given: Mapping[str, Any]) -> None:
    for key, value in given.items():
        if key == "markers":
            holding.setdefault(key, []).extend(_listed_in(value))
        elif holding.setdefault(key, text := as_text(value)) != text:
            if key == "held_by":
                raise InputError(f"another object gives its cell to {quoted(holding[key])}.")
            holding[key] += f"; {text}"


def _listed_in(value: object) -> list[str]:
    text = as_text(value)
    words = as_words(parse_json(text) if text.startswith("[") else text.split(","))
    return [word for word in words if word]


def _swapped(point: complex) -> complex:
    return complex(point.imag, point.real)
