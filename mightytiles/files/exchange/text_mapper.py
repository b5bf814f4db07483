"""The text of Alex Schroeder's Text Mapper. Nothing that it includes is fetched."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.exchange.parts import grid_values
from mightytiles.files.exchange.placing import Placing, Spot, turn_notice
from mightytiles.files.exchange.text_mapper_words import COLORS, MARKERS, PICTURES, RIVERS
from mightytiles.files.kinds import MAPPER_DEFINITION, MAPPER_POINT
from mightytiles.files.layout.read_as import cure_for, meaning_of
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import neighbours
from mightytiles.limits import MAX_CELLS, check_cell_count
from mightytiles.messages import advice
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.words import counted, listed, quoted, tidy

_FLAT = Placing(flat=True, odd_staggered=False)
_LABEL = re.compile(r'(\b[a-z]{1,20}=)?["“]([^"“”]*)["”]\s*\d*(?:\s*[a-z]+\([^()]*\))*')
# Cliffs, arrows and heights are drawn over a hex, and say nothing of its terrain.
_ORNAMENT = re.compile(r"(cliff|arrow|height)\d+|\d+%?")
_MOST_RIVER_STEPS = 5 * MAX_CELLS


@dataclass
class _Hex:
    written: str
    line: int
    words: list[str] = field(default_factory=list)
    name: str = ""

    @property
    def place(self) -> str:
        return f"line {self.line} ({self.written})"


_River = tuple[list[Spot], str]  # its course and its name


def text_mapper_document(reading: Reading, inventory: Inventory) -> dict[str, Any]:
    hexes, rivers = _hexes_and_rivers(reading)
    if not hexes:
        raise reading.error("", "the map has no tiles.")
    own = {*reading.read_as, *inventory.custom}
    terrains = _terrains(reading, hexes, own)
    meant = {word: meaning_of(word, reading.read_as) for word in set(terrains.values())}
    classes = {spot: inventory.classes.get(meant[word], "") for spot, word in terrains.items()}
    words = terrains | _river_faces(rivers, classes)
    for course, name in rivers:
        unnamed = [s for s in course if ":" in words.get(s, "") and not hexes[s].name]
        if unnamed:
            hexes[unnamed[len(unnamed) // 2]].name = name
    placing, holdings, marker_words = _FLAT.in_the_corner(hexes), {}, MARKERS.keys() - own
    for spot, hexagon in hexes.items():
        label = str(placing.label(spot))
        reading.places[label] = hexagon.place
        markers = [MARKERS[w] for w in dict.fromkeys(hexagon.words) if w in marker_words]
        if markers or hexagon.name:
            holdings[label] = {"markers": markers, "name": hexagon.name}
    corners = ((hexes[spot].written, placing.label(spot)) for spot in (min(hexes), max(hexes)))
    reading.notice("", turn_notice(*corners))
    cells = {placing.cell(spot): word for spot, word in words.items()}
    return grid_values(reading, cells, {}, placing.shifted) | {"cells": holdings}


def _hexes_and_rivers(reading: Reading) -> tuple[dict[Spot, _Hex], list[_River]]:
    hexes: dict[Spot, _Hex] = {}
    rivers, strays, steps, skipped = [], [], 0, Counter[str]()
    for number, line in enumerate(map(str.strip, reading.text.split("\n")), start=1):
        if not line or line.startswith("#"):
            continue
        start, *after = line.split(None, 1)
        if not re.fullmatch(f"{MAPPER_POINT}(?:-{MAPPER_POINT})*+", start):
            if not MAPPER_DEFINITION.match(line):
                strays.append(str(number))
            continue
        points = [_point(text) for text in re.findall(f"({MAPPER_POINT})(?:-|$)", start)]
        rest = "".join(after)
        name = next((text for key, text in _LABEL.findall(rest) if not key), "").partition("|")[0]
        words = tidy(_LABEL.sub(" ", rest).partition("#")[0]).split()
        kind = words[0] if words else "plain"
        if any(level for _, level in points):
            skipped["other level"] += 1
        elif len(points) == 1:
            hexagon = hexes.setdefault(points[0][0], _Hex(start, number))
            hexagon.words += [word for word in words if not _ORNAMENT.fullmatch(word)]
            hexagon.name = hexagon.name or name
            check_cell_count(len(hexes), reading.name)
        elif reading.read_as.get(kind, kind) in RIVERS:
            with reading.at(f"line {number}"):
                course = _course([spot for spot, _ in points], _MOST_RIVER_STEPS - steps)
            reading.finish()
            rivers.append((course, name))
            steps += len(course)
        else:
            skipped[quoted(kind)] += 1
    if strays:  # Text Mapper passes over them too
        place = f"line{'s' * (len(strays) > 1)} {listed(strays, most=5)}"
        reading.notice(place, "skipped, as no hex, line or definition.")
    if skipped:
        lines = listed((counted(n, f"{kind} line") for kind, n in skipped.items()), most=6)
        reading.notice("", f"skipped {lines}, as only the top level's hexes and rivers are read.")
    return hexes, rivers


def _point(text: str) -> tuple[Spot, int]:
    """A hex, and the level that it is on."""
    x, y, *level = map(int, text.split(".") if "." in text else re.findall(r"-?\d\d", text))
    return (x, y), sum(level)


def _course(points: list[Spot], most: int) -> list[Spot]:
    """Where a line skips hexes, each step goes to the neighbour whose numbers are nearest."""
    course = points[:1]
    for goal in points[1:]:
        while course[-1] != goal:
            if len(course) > most:
                raise InputError(f"the rivers are over the limit of {_MOST_RIVER_STEPS:,} hexes.")
            x, y = course[-1]
            up, down = y - x % 2, y + 1 - x % 2
            ring = (x - 1, up), (x, y - 1), (x + 1, up), (x + 1, down), (x, y + 1), (x - 1, down)
            course.append(min(ring, key=lambda s: (s[0] - goal[0]) ** 2 + (s[1] - goal[1]) ** 2))
    return course


def _terrains(reading: Reading, hexes: Mapping[Spot, _Hex], own: set[str]) -> dict[Spot, str]:
    """A word of the user's `own` comes first. An unknown one is left for the grid to refuse."""
    meanings = PICTURES | COLORS | {word: word for word in own}
    # A colour that is given another meaning still yields to a picture.
    order = [*sorted(own - COLORS.keys()), *(word for word in PICTURES if word not in own), *COLORS]
    rank = {word: number for number, word in enumerate(order)}
    terrains, passed_over = {}, dict[str, str]()
    for spot, hexagon in hexes.items():
        best = min(rank.keys() & hexagon.words, key=rank.__getitem__, default="")
        unknown = [word for word in hexagon.words if word not in rank and word not in MARKERS]
        terrains[spot] = meanings[best] if best else unknown.pop() if unknown else "plains"
        for word in unknown:
            passed_over.setdefault(word, hexagon.place)
    for word, place in list(passed_over.items())[:50]:
        cause = f"{quoted(word)} is unknown, and was ignored."
        reading.notice(place, advice(cause, cure_for(word)))
    return terrains


def _river_faces(rivers: list[_River], classes: Mapping[Spot, str]) -> dict[Spot, str]:
    """Sea, swamp and unknown words stay, and so does a mountain that rivers only start from."""
    edges: dict[Spot, int] = {}
    for course, _ in rivers:
        for one, other in [*pairwise(course), *pairwise(reversed(course))]:
            edge = neighbours(_FLAT.cell(one)).index(_FLAT.cell(other))
            edges[one] = edges.get(one, 0) | 1 << edge
    crossed = {spot for course, _ in rivers for spot in course[1:-1]}
    return {
        spot: str(Face("river", mask))
        for spot, mask in edges.items()
        if classes.get(spot, "") not in ("", "sea", "swamp")
        and (classes[spot] != "mountain" or spot in crossed)
    }
