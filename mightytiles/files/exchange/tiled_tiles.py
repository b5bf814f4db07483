"""The face that each of a Tiled map's tiles shows, as it is turned and flipped."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.exchange.parsing import parse_tiled
from mightytiles.files.exchange.parts import as_list
from mightytiles.files.exchange.placing import FLAT_EDGES
from mightytiles.files.exchange.tiled_layers import properties_of
from mightytiles.files.layout.read_as import face_of_any_terrain
from mightytiles.files.reading import Reading
from mightytiles.grid.edges import EDGES_IN, NAMES, mask_of
from mightytiles.tiles.face import Face
from mightytiles.values import as_table, as_text, as_whole
from mightytiles.words import quoted, tidy

_FLIPPED_ACROSS, _FLIPPED_DOWN, _TURNED_60, _TURNED_120 = (1 << bit for bit in (31, 30, 29, 28))
_MOST_TILESETS = 100
_EMBED = "In Tiled, press Embed Tileset under the tiles, and save the map again."


class Tilesets:
    def __init__(self, reading: Reading, top: Mapping[str, Any], flat: bool) -> None:
        self.reading, self.flat = reading, flat
        entries = map(as_table, as_list(top.get("tilesets", [])))
        self.entries = {as_whole(each.get("firstgid", 1)): each for each in entries}
        if len(self.entries) > _MOST_TILESETS:
            raise InputError(f"this is over the limit of {_MOST_TILESETS} tilesets.")
        self.firsts = sorted(self.entries)
        self.faces: dict[int, dict[int, str]] = {}

    def name(self, gid: int) -> str:
        first, number = self._found(gid)
        entry = self.entries[first]
        return f"tile {number} of tileset {quoted(entry.get('source', entry.get('name', '')))}"

    def face(self, gid: int) -> str:
        """Empty for a tile with no `face` property."""
        first, number = self._found(gid)
        if first not in self.faces:  # only the tilesets that are painted with need to be there
            tiles = map(as_table, as_list(self._whole(self.entries[first]).get("tiles", [])))
            self.faces[first] = {
                as_whole(tile.get("id", 0)): as_text(properties_of(tile).get("face", ""))
                for tile in tiles
            }
        text = self.faces[first].get(number, "")
        try:
            return text and str(self._as_it_lies(text, gid))
        except InputError as error:
            raise InputError(f"{self.name(gid)}: {error}") from None

    def _found(self, gid: int) -> tuple[int, int]:
        number = gid % _TURNED_120
        if not (position := bisect_right(self.firsts, number)):
            raise InputError(f"tile {number} is in none of the map's tilesets.")
        return self.firsts[position - 1], number - self.firsts[position - 1]

    def _whole(self, entry: dict[str, Any]) -> dict[str, Any]:
        if not (source := as_text(entry.get("source", ""))):
            return entry
        elsewhere = f"its tileset is in another file, {quoted(source)}"
        # A full path could name another computer, which opening it would call.
        is_near = re.fullmatch(r"(?i)(?![/\\])[^:]+\.(tsx|tsj|json|xml)", source)
        if not (self.reading.beside and is_near):
            raise InputError(f"{elsewhere}, which can't be opened from here. {_EMBED}")
        try:
            return parse_tiled(self.reading.beside(source).text)
        except InputError as error:
            raise InputError(f"{elsewhere}: {error}") from None

    def _as_it_lies(self, text: str, gid: int) -> Face:
        """Tiled flips a tile first, and then turns it."""
        face = face_of_any_terrain(_with_turned_edges(text) if self.flat else text)
        across, down = gid & _FLIPPED_ACROSS, gid & _FLIPPED_DOWN
        if self.flat:
            across, down = down, across
        edges = [5 - edge if across else edge for edge in EDGES_IN[face.edges]]
        edges = [(2 - edge) % 6 if down else edge for edge in edges]
        sixths = bool(gid & _TURNED_60) + 2 * bool(gid & _TURNED_120)
        return Face(face.terrain, mask_of(edges)).turned(sixths)


def _with_turned_edges(text: str) -> str:
    terrain, colon, river = tidy(text).partition(":")
    edges = re.findall(r"\w+", river.upper())
    if not set(edges) <= set(FLAT_EDGES):
        raise InputError(
            f"{quoted(text)} doesn't fit a flat-topped hex, whose edges are N NE SE S SW NW."
        )
    return terrain + colon + "-".join(NAMES[FLAT_EDGES.index(edge)] for edge in edges)
