"""A hexagonal map from the Tiled editor, as TMX or as Tiled's JSON."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.exchange.parsing import parse_tiled
from mightytiles.files.exchange.parts import grid_values
from mightytiles.files.exchange.placing import Placing, Spot, turn_notice
from mightytiles.files.exchange.tiled_layers import Layer, layers_of, painted
from mightytiles.files.exchange.tiled_objects import Hexes, add_objects, map_values
from mightytiles.files.exchange.tiled_tiles import Tilesets
from mightytiles.files.reading import Reading
from mightytiles.limits import check_cell_count
from mightytiles.values import as_whole
from mightytiles.words import listed, quoted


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
