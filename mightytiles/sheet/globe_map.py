"""A globe, unfolded as its 20 triangles."""

from collections.abc import Sequence
from functools import partial

from mightytiles.art.lettering import plate
from mightytiles.art.map_art import Look, MapArt
from mightytiles.art.markers import capital_shapes
from mightytiles.drawing.geometry import Frame, extent, frame_for
from mightytiles.drawing.shapes import (
    ALARM,
    INK,
    PAPER,
    Box,
    Page,
    Path,
    Point,
    Shape,
    Spot,
    polygon,
)
from mightytiles.globe.address import Address
from mightytiles.globe.icosahedron import TRIANGLES, Triangle, WorldHex
from mightytiles.globe.planet import Globe
from mightytiles.model.layout import Layout
from mightytiles.sheet.poster import Entry, Poster, legend_of

_HOW_TO_ROLL = (
    "To roll a place: 1D for the row (again on 5 or 6) and 1D for the triangle (again on 6). Then "
    "1D for a vertex (1–2 A, 3–4 B, 5–6 C), and two dice read apart. From that vertex, go the "
    "first die in hexes toward the next vertex clockwise, then the second die less 1 toward the "
    "other. Outside the triangle or on a corner, roll all three again.",
    "A hex on a seam is drawn in both its triangles.",
)


class GlobeMap:
    def __init__(self, globe: Globe, marks: Sequence[Address], look: Look, title: str) -> None:
        self.globe, self.marks, self.look = globe, marks, look
        self.hexes = {seen.on_net: seen for seen in reversed(globe.shape.number)}
        faces = {cell: globe.face_as_seen(seen) for cell, seen in self.hexes.items()}
        self.art = MapArt(Layout.of(faces), look)
        flags = [Entry(partial(self._flag, n), str(mark)) for n, mark in enumerate(marks, start=1)]
        settings = "".join(f", {key} {value}" for key, value in globe.climate.chosen().items())
        about = f"Size {globe.size}, {len(globe.faces):,} world hexes, seed {globe.seed}{settings}"
        self.poster = Poster(
            look, title or "Globe", about, legend_of(self.art) + flags, _HOW_TO_ROLL
        )
        _, _, self.width, self.height = extent(self.hexes)

    def on_paper(self, size: Point) -> Page:
        return self._drawn(*self.poster.on_paper(size, self.width / self.height))

    def bare(self, frame: Frame) -> list[Shape]:
        outlines = [op for triangle in TRIANGLES for op in polygon(self._corners(triangle, frame))]
        names = [shape for triangle in TRIANGLES for shape in self._names(triangle, frame)]
        return [*self.art.draw(frame, words=False), Path(tuple(outlines), None, INK, 0.9), *names]

    def on_screen(self) -> Page:
        radius = max(1300 / self.width, 10)
        return self._drawn(*self.poster.round_picture(self.width * radius, self.height * radius))

    def _drawn(self, page: Page, box: Box) -> Page:
        frame = frame_for(self.hexes, box)
        page.shapes += self.bare(frame)
        shape, faces = self.globe.shape, self.art.layout.faces
        for number, mark in enumerate(self.marks, start=1):
            if mark.weights:
                own = shape.number[mark.world_hex]
                places = [frame.at(c) for c, h in self.hexes.items() if shape.number[h] == own]
            else:
                x, y = _middle(self._corners(mark.triangle, frame))
                places = [(x, y + 16 * (1 if mark.triangle.points_up else -1))]
            for at in places:
                page.shapes += self._flag(number, at)
        for cell, seen in sorted(self.hexes.items()):
            address = str(shape.canonical(seen))
            page.shapes.append(Spot(frame.outline(cell), address, f"{address} {faces[cell]}"))
        return page

    def _corners(self, triangle: Triangle, frame: Frame) -> list[Point]:
        size = self.globe.size
        weights = ((size, 0, 0), (0, size, 0), (0, 0, size))
        return [frame.at(WorldHex(triangle, corner).on_net) for corner in weights]

    def _names(self, triangle: Triangle, frame: Frame) -> list[Shape]:
        corners, typeface = self._corners(triangle, frame), self.look.typeface
        x, y = _middle(corners)
        size = max(frame.radius * self.globe.size / 12, 7)
        shapes = plate(str(triangle), (x, y), 1.25 * size, typeface, dark=True)
        for letter, (across, down) in zip("ABC", corners, strict=True):
            at = x + 0.74 * (across - x), y + 0.74 * (down - y)
            shapes += plate(letter, at, size, typeface)
        return shapes

    def _flag(self, number: int, at: Point) -> list[Shape]:
        return capital_shapes(str(number), PAPER if self.look.mono else ALARM, at, 7.5)


def _middle(corners: Sequence[Point]) -> Point:
    return sum(x for x, _ in corners) / 3, sum(y for _, y in corners) / 3
