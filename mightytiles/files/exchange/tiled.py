"""A hexagonal map from the Tiled editor, as TMX or as Tiled's JSON, and its tiles' faces."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.exchange.parsing import parse_tiled
from mightytiles.files.exchange.parts import as_list, grid_values
from mightytiles.files.exchange.placing import FLAT_EDGES, Placing, Spot, turn_notice
from mightytiles.files.exchange.tiled_layers import Layer, layers_of, painted, properties_of
from mightytiles.files.exchange.tiled_objects import Hexes, add_objects, map_values
from mightytiles.files.layout.read_as import face_of_any_terrain
from mightytiles.files.reading import Reading
from mightytiles.grid.edges import NAMES
from mightytiles.limits import check_cell_count
from mightytiles.tiles.face import Face
from mightytiles.tiles.notation import SEAM
from mightytiles.values import as_table, as_text, as_whole
from mightytiles.words import listed, quoted, tidy

_FLIPPED_ACROSS, _FLIPPED_DOWN, _TURNED_60, _TURNED_120 = (1 << bit for bit in (31, 30, 29, 28))
_MOST_TILESETS = 100
_EMBED = "In Tiled, press Embed Tileset under the tiles, and save the map again."


def tiled_document(reading: Reading) -> dict[str, Any]:
    with reading.at(""):
        top = parse_tiled(reading.text)
        if (orientation := top.get("orientation", "")) != "hexagonal":
            raise InputError(
                f"this is a Tiled map whose orientation is {quoted(orientation)}. "
                "mightytiles reads only hexagonal ones."
            )
        flat, odd = top.get("staggeraxis") == "x", top.get("staggerindex") != "even"
        # Tiled rounds a hex's size down to an even number.
        size = complex(*(as_whole(top.get(k, 2), 2) & ~1 for k in ("tilewidth", "tileheight")))
        side = as_whole(top.get("hexsidelength", 0), least=0)
        layers, tilesets = layers_of(top), Tilesets(reading, top, flat)
        document = map_values(reading, top)
    reading.finish()
    faces = _faces(reading, layers, tilesets)
    placing = _placing(reading, Placing(flat, odd, shifted="even" if odd else "odd"), faces)
    words = {placing.cell(spot): face for spot, face in faces.items()}
    reading.places |= {str(placing.label(spot)): _place(spot) for spot in faces}
    picks = add_objects(reading, document, layers, Hexes(size, side, placing), faces)
    return document | grid_values(reading, words, picks, placing.shifted)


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
        face = face.mirrored() if across else face
        face = face.mirrored(axis=2) if down else face
        sixths = bool(gid & _TURNED_60) + 2 * bool(gid & _TURNED_120)
        return face.turned(sixths)


def _faces(reading: Reading, layers: Sequence[Layer], tilesets: Tilesets) -> dict[Spot, str]:
    """At each place, the topmost tile that has a face."""
    faces: dict[Spot, str] = {}
    faceless: dict[Spot, int] = {}
    face_of = cache(tilesets.face)
    for layer in layers:
        with reading.at(layer.place):
            if not layer.visible and layer.chunks:
                reading.notice(layer.place, "skipped, as it is hidden.")
            for spot, gid in painted(layer) if layer.visible else ():
                if face := face_of(gid):
                    faces[spot] = face
                else:
                    faceless[spot] = gid
                check_cell_count(max(len(faces), len(faceless)), "this")
        reading.finish()
    bare = {tilesets.name(gid): s for s, gid in reversed(faceless.items()) if s not in faces}
    cure = "In Tiled's tileset editor, add the string property face, with a value such as woods."
    if bare and not faces:
        raise reading.error("", f"none of its tiles has a face property. {cure}")
    for name, spot in reversed(bare.items()):
        reading.fault(_place(spot), f"{name} has no face property. {cure}")
    reading.finish()
    if not faces:
        raise reading.error("", "the map has no tiles.")
    if names := sorted({tilesets.name(gid) for gid in set(faceless.values())}):
        reading.notice(listed(names, most=3), "skipped, as decoration with no face property.")
    return faces


def _placing(reading: Reading, placing: Placing, faces: Mapping[Spot, str]) -> Placing:
    """Cells keep the names that Tiled's own columns and rows give them, where they can."""
    if not placing.flat and min(map(min, faces)) >= 0:
        return placing
    placing = placing.in_the_corner(faces)
    first, last = ((_place(spot), placing.label(spot)) for spot in (min(faces), max(faces)))
    moved = f"it reaches past Tiled's 0, 0, so it was moved: {first[0]} is now {first[1]}."
    reading.notice("", turn_notice(first, last) if placing.flat else moved)
    return placing


def _place(spot: Spot) -> str:
    return f"the tile at {spot[0]}, {spot[1]}"


def _with_turned_edges(text: str) -> str:
    def turned(written: re.Match[str]) -> str:
        edges = re.findall(r"\w+", written[0].upper())
        if not set(edges) <= set(FLAT_EDGES):
            raise InputError(
                f"{quoted(text)} doesn't fit a flat-topped hex, whose edges are N NE SE S SW NW."
            )
        return ":" + "-".join(NAMES[FLAT_EDGES.index(edge)] for edge in edges)

    return re.sub(rf":.*?(?={SEAM.pattern}|$)", turned, tidy(text))
