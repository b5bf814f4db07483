"""A map for other programs: a PNG picture, JSON, or a Tiled map."""

import json
from dataclasses import asdict
from xml.etree import ElementTree

from mightytiles.drawing.geometry import CORNERS
from mightytiles.drawing.map_art import Look, MapArt
from mightytiles.drawing.palette import paint_for
from mightytiles.drawing.pdf import png_bytes
from mightytiles.drawing.shapes import Page, Path, Stamp, polygon
from mightytiles.drawing.water import water
from mightytiles.errors import InputError
from mightytiles.grid.cells import cell_at, column_of, columns_and_rows
from mightytiles.grid.edges import EDGES_IN, NAMES
from mightytiles.layout import Holding, Layout
from mightytiles.limits import FORMAT
from mightytiles.sheet.map_pages import bare_picture
from mightytiles.sheet.plan import steps_for
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory

_MOST_PIXELS = 100_000_000
_TILE_WIDTH, _TILE_HEIGHT = 104, 120
# The top hex digit of a Tiled GID, for 0 to 5 sixths of a clockwise turn.
_TURN_FLAGS = tuple(digit << 28 for digit in (0x0, 0x2, 0x1, 0xC, 0xE, 0xD))


def png_export(layout: Layout, look: Look, width: int, notices: list[str]) -> bytes:
    """The map alone, so that its hexes can be lined up with a virtual tabletop's grid."""
    page, _ = bare_picture(layout.faces, 1, 0)
    if width * width * page.height / page.width > _MOST_PIXELS:
        raise InputError(f"--width {width} is over the limit of 100 million pixels for this map.")
    # Lettering is left out where the hexes come out too small to read it.
    page, frame = bare_picture(layout.faces, min(width / page.width, 44), 0)
    page.shapes += MapArt(layout, look).draw(frame)
    notices += look.typeface.shortcomings(page.shapes, "PNG")
    return png_bytes(page, look.typeface, width)


def json_export(layout: Layout, order: str) -> bytes:
    cells = []
    for step in sorted(steps_for(layout, order), key=lambda step: step.cell):
        (r, q), stack = step.cell, step.stack
        tile = stack and {
            "row": layout.assignment.tiles[step.cell].stack + 1,
            "front": str(stack.front),
            "back": str(stack.back) if stack.back else None,
            "owner": stack.owner or None,
        }
        cells.append(
            {
                "cell": step.label,
                "column": column_of(step.cell, layout.shifted) + 1,
                "row": r + 1,
                "q": q,
                "r": r,
                "face": str(step.face),
                "terrain": step.face.terrain,
                "class": layout.inventory.class_of(step.face),
                "edges": [NAMES[edge] for edge in EDGES_IN[step.face.edges]],
                "tile": tile,
                "step": step.number,
                **asdict(layout.holdings.get(step.cell, Holding())),
            }
        )
    players = [
        {
            "name": p.name,
            "color": layout.color_of(p),
            "capital": p.capital and layout.label(p.capital),
        }
        for p in layout.players
    ]
    top = {
        "format": FORMAT,
        "title": layout.title,
        "rules": layout.rules,
        "shifted": layout.shifted,
    }
    document = {**top, "players": players, "cells": cells}
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()


def tmx_export(layout: Layout, look: Look, folder: str) -> tuple[bytes, dict[str, bytes]]:
    """The map, and its tile pictures by their paths from the map's own folder."""
    kinds = sorted({face.unturned() for face in layout.faces.values()})
    columns, rows = columns_and_rows(layout.faces, layout.shifted)
    tile_size = {"tilewidth": str(_TILE_WIDTH), "tileheight": str(_TILE_HEIGHT)}
    map_size = {"width": str(columns), "height": str(rows)}
    root = ElementTree.Element(
        "map", version="1.8", orientation="hexagonal", renderorder="right-down"
    )
    root.attrib |= (
        map_size | tile_size | {"infinite": "0", "hexsidelength": "60", "staggeraxis": "y"}
    )
    root.attrib["staggerindex"] = "odd" if layout.shifted == "even" else "even"  # it counts from 0
    root.attrib |= {"tiledversion": "1.8.0", "nextlayerid": "2", "nextobjectid": "1"}
    tileset = ElementTree.SubElement(
        root, "tileset", tile_size, firstgid="1", name="tiles", columns="0"
    )
    tileset.attrib["tilecount"] = str(len(kinds))
    pictures = {}
    for number, face in enumerate(kinds):
        path = f"{folder}/{number + 1}-{str(face).replace(':', '-')}.png"
        pictures[path] = _tile_picture(face, layout.inventory, look)
        tile = ElementTree.SubElement(tileset, "tile", id=str(number))
        ElementTree.SubElement(
            ElementTree.SubElement(tile, "properties"), "property", name="face", value=str(face)
        )
        ElementTree.SubElement(
            tile, "image", source=path, width=str(_TILE_WIDTH), height=str(_TILE_HEIGHT)
        )
    gids = {
        kind.turned(sixths): number + 1 | _TURN_FLAGS[sixths]
        for number, kind in enumerate(kinds)
        for sixths in reversed(range(6))
    }
    faces = (
        [layout.faces.get(cell_at(r, c, layout.shifted)) for c in range(columns)]
        for r in range(rows)
    )
    lines = [",".join(str(gids[face] if face else 0) for face in row) for row in faces]
    layer = ElementTree.SubElement(root, "layer", map_size, id="1", name="map")
    ElementTree.SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    ElementTree.indent(root)
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n", pictures


def _tile_picture(face: Face, inventory: Inventory, look: Look) -> bytes:
    at, page = (_TILE_WIDTH / 2, _TILE_HEIGHT / 2), Page(_TILE_WIDTH, _TILE_HEIGHT)
    page.shapes += look.tile(face, inventory, at, _TILE_HEIGHT / 2)
    if face.edges:  # a river tile gets turned, and its trees would hang upside down
        ground = paint_for(face.terrain, inventory, look.mono).ground
        page.shapes.append(
            Path(polygon((at[0] + 0.59 * x, at[1] + 0.59 * y) for x, y in CORNERS), ground)
        )
        page.shapes.append(Stamp(water(face.edges, look.mono), *at, 0.6))
    return png_bytes(page, look.typeface, _TILE_WIDTH, transparent=True)
