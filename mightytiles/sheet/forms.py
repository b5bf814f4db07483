"""Pages to fill in by pencil: the blank grid and the tally sheet."""

import re
from collections.abc import Sequence

from mightytiles.art.map_art import Look, MapArt
from mightytiles.drawing.shapes import FAINT, INK, Path, Shape, Text, rectangle
from mightytiles.grid.edges import NAMES
from mightytiles.sheet.build_pages import both_faces
from mightytiles.sheet.paper import MARGIN, Booklet
from mightytiles.sheet.poster import Entry, Poster
from mightytiles.tiles.face import SHAPES, Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.words import counted

_NOTATION = (
    "Write one word in each hex: farmland, woods, plains, swamp or mountain. For a river, write "
    "the edges that it touches, as above. A road or a coast goes after the ground: "
    "plains+road:E-W, plains+coast:W.",
    "Then type it into a .txt file, one line a row, with . for an empty place and ? for a cell "
    "that the program should choose. Indent the rows that sit half a hex to the right.",
    "mightytiles can then check it, or fill in each ?.",
)
_TALLY_HELP = (
    "Sort your tiles into stacks that are alike on both sides, and count each stack. A tiny lake "
    "is no river; fields with a river through them are a river tile. For a stack that isn't "
    "shown, sketch its two faces in an empty pair. "
    "Then enter the counts in mightytiles."
)
_EVERYDAY = [Face("river", edges) for edges in SHAPES.values()] + [
    Face(terrain) for terrain in ("farmland", "woods", "plains", "swamp", "mountain")
]


def blank_poster(art: MapArt) -> Poster:
    look, inventory = art.look, art.layout.inventory

    def example(face: Face) -> Entry:
        return Entry(lambda at: look.tile(face, inventory, at, 10), str(face))

    subtitle = f"{counted(len(art.layout.faces), 'tile')}. The edges, clockwise: {' '.join(NAMES)}"
    legend = [example(face) for face in _EVERYDAY[:4]]
    return Poster(look, art.layout.title or "Blank map", subtitle, legend, _NOTATION, edge_key=True)


def tally_sheet(inventory: Inventory, paper: str, look: Look) -> Booklet:
    booklet = Booklet(paper, look, inventory.name or "Tally sheet")
    booklet.heading("Count your tiles", size=20)
    booklet.paragraph(_TALLY_HELP)
    booklet.y += 6
    faces = list(dict.fromkeys([*_EVERYDAY, *inventory.offers]))
    across = booklet.width / 9
    for start in range(0, len(faces), 9):
        booklet.need(66)
        for column, face in enumerate(faces[start : start + 9]):
            x = MARGIN + (column + 0.5) * across
            booklet.draw(look.tile(face, inventory, (x, booklet.y + 20), 19))
            for line, part in enumerate(re.split(r"(?=\+)", face.by_shape())):
                name = look.typeface.shortened(part, across - 1, size := 7 if face.seams else 8)
                booklet.draw([Text(x, booklet.y + 48 + 7.5 * line, name, size, anchor="middle")])
        booklet.y += 66
    rows = [
        ([side.face for side in s.faces], s.in_words(), f"listed: {s.count} {s.owner}")
        for s in inventory.stacks
    ]
    rows += [([], "", "")] * (8 + len(rows) % 2)
    for start in range(0, len(rows), 2):
        booklet.need(58)
        booklet.rule(booklet.y)
        for column, row in enumerate(rows[start : start + 2]):
            booklet.draw(_tally_row(booklet, inventory, MARGIN + column * booklet.width / 2, *row))
        booklet.y += 58
    return booklet


def _tally_row(
    booklet: Booklet, inventory: Inventory, x: float, faces: Sequence[Face], name: str, listed: str
) -> list[Shape]:
    y, width = booklet.y, booklet.width / 2 - 96
    shapes = both_faces(booklet, faces, inventory, (x, y + 29), 21, blank_back=True)
    shapes.append(Path(rectangle(x + 82, y + 20, width, 22), None, INK, 0.6))
    for text, down, size, color in ((name, 15, 9, INK), (listed, 52, 7.5, FAINT)):
        fitted = booklet.typeface.shortened(text, width, size, size > 8)
        shapes += [Text(x + 82, y + down, fitted, size, size > 8, color=color)] * bool(text)
    return shapes
