"""A page to pin up: a title, a picture, a north arrow, a legend and some small print."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mightytiles.art.map_art import Look, MapArt
from mightytiles.drawing.geometry import MIDPOINTS, Frame
from mightytiles.drawing.shapes import (
    FAINT,
    INK,
    PAPER,
    RULE,
    Box,
    Page,
    Path,
    Point,
    Shape,
    Text,
    centred_text,
    line,
    polygon,
    rectangle,
)
from mightytiles.grid.edges import NAMES, NW, SW, W, mask_of
from mightytiles.model.campaign import Player
from mightytiles.sheet.paper import FOOT, MARGIN
from mightytiles.tiles.face import SHAPES, UNDECIDED, Face

_MOST_ENTRIES, _WESTWARD = 48, mask_of([SW, W, NW])
_HEAD, _LEGEND_ROW, _NOTE_SIZE = 54.0, 23.0, 8.0


class Entry(NamedTuple):
    picture: Callable[[Point], list[Shape]]
    text: str


@dataclass
class Poster:
    look: Look
    title: str
    subtitle: str = ""
    legend: Sequence[Entry] = ()
    notes: Sequence[str] = ()
    edge_key: bool = False  # a hex with its edges named, beside the north arrow

    def on_paper(self, size: Point, aspect: float) -> tuple[Page, Box]:
        """The page, turned to show a picture of this shape at its largest, and its free area."""
        ways = [self.page(*size), self.page(*reversed(size))]
        upright, turned = (min(box.width / aspect, box.height) for _, box in ways)
        return ways[turned > 1.04 * upright]

    def round_picture(self, width: float, height: float) -> tuple[Page, Box]:
        """A page as large as the picture needs, for the screen."""
        across = max(width, 480) + 2 * MARGIN
        spare = self.page(across, 0)[1].height
        page, box = self.page(across, height - spare)
        page.height -= (FOOT - 20) * (not self.look.is_atlas)
        page.shapes.insert(0, Path(rectangle(0, 0, page.width, page.height), PAPER))
        return page, box

    def page(self, width: float, height: float) -> tuple[Page, Box]:
        typeface, inner = self.look.typeface, width - 2 * MARGIN
        shapes = self._framed_head(width, height) if self.look.is_atlas else self._head(width)
        head = _HEAD + 18 * self.look.is_atlas
        notes = [
            row for note in self.notes for row in typeface.wrapped(note[:700], inner, _NOTE_SIZE)
        ]
        rows = self._legend_rows(inner)
        top = height - FOOT - 10 * len(notes) - _LEGEND_ROW * len(rows) - 6
        if rows or notes:
            shapes.append(Path(line([(MARGIN, top), (width - MARGIN, top)]), None, RULE, 0.5))
        y = top + 4
        for row in rows:
            last = row[-1][0] + 22 + typeface.width(row[-1][1].text, 8.5)
            for x, entry in (
                (x + (inner - last) / 2 * self.look.is_atlas, each) for x, each in row
            ):
                shapes += entry.picture((MARGIN + x + 9, y + 11))
                shapes.append(Text(MARGIN + x + 22, y + 14, entry.text, 8.5))
            y += _LEGEND_ROW
        for number, note in enumerate(notes, start=1):
            shapes.append(Text(MARGIN, y + 10 * number, note, _NOTE_SIZE, color=FAINT))
        free = Box(MARGIN, MARGIN + head, inner, top - MARGIN - head - 10)
        return Page(width, height, shapes), free

    def _title_in(self, room: float, largest: float) -> tuple[str, float]:
        typeface = self.look.typeface
        size = largest * (room - 1) / max(typeface.width(self.title, largest, True), 1)
        size = max(min(largest, size), 13)
        return typeface.shortened(self.title, room, size, True), size

    def _head(self, width: float) -> list[Shape]:
        room = width - 2 * MARGIN - (120 if self.edge_key else 50)
        return [
            Text(MARGIN, MARGIN + 19, *self._title_in(room, 24), True),
            Text(
                MARGIN,
                MARGIN + 36,
                self.look.typeface.shortened(self.subtitle, room, 10),
                10,
                color=FAINT,
            ),
            *_north_arrow(width - MARGIN - 12, MARGIN),
            *(_edge_key(width - MARGIN - 72, MARGIN + 22) if self.edge_key else []),
        ]

    def _framed_head(self, width: float, height: float) -> list[Shape]:
        from mightytiles.art.atlas import trim  # the usual sheet needn't wait for these
        from mightytiles.art.atlas.inks import SEPIA, Inks

        inks, room, middle = Inks(self.look.mono), width - 2 * MARGIN - 130, width / 2
        title, size = self._title_in(room, 32)
        subtitle = self.look.typeface.shortened(self.subtitle, room, 9.5)
        return [
            *trim.backdrop(width, height, inks),
            Text(middle, MARGIN + 28, title, size, True, "middle", inks(SEPIA)),
            *trim.flourish(
                middle, MARGIN + 41, max(self.look.typeface.width(title, size, True), 120), inks
            ),
            Text(middle, MARGIN + 56, subtitle, 9.5, False, "middle", inks(SEPIA)),
            *trim.compass(width - MARGIN - 30, MARGIN + 37, 27, inks),
        ]

    def _legend_rows(self, width: float) -> list[list[tuple[float, Entry]]]:
        entries = list(self.legend[:_MOST_ENTRIES])
        if more := len(self.legend) - len(entries):
            entries.append(Entry(lambda _: [], f"and {more} more"))
        rows: list[list[tuple[float, Entry]]] = []
        x = width
        for entry in entries:
            text = self.look.typeface.shortened(entry.text, 190, 8.5)
            length = 22 + self.look.typeface.width(text, 8.5)
            if x + length > width:
                rows.append([])
                x = 0
            rows[-1].append((x, entry._replace(text=text)))
            x += length + 12
        return rows


def legend_of(art: MapArt) -> list[Entry]:
    layout, look = art.layout, art.look
    shown = Counter(face.terrain for face in layout.faces.values() if face != UNDECIDED)
    if any(face.edges for face in layout.faces.values()):
        shown["river"] += 0
    entries = []
    for terrain in (name for name in layout.inventory.classes if name in shown):
        wet = layout.inventory.classes[terrain] == "river"
        face = Face(terrain, SHAPES["straight"] * wet)
        entries.append(Entry(partial(art.swatch, face, radius=10), terrain))
    faces = set(layout.faces.values())
    for name, example, is_shown in (
        ("road", Face("plains", road=SHAPES["straight"]), any(face.road for face in faces)),
        ("coast", Face("plains", coast=_WESTWARD), any(face.coast for face in faces)),
    ):
        entries += [Entry(partial(art.swatch, example, radius=10), name)] * is_shown

    def flag(player: Player, at: Point) -> list[Shape]:
        if not art.has_realms:
            return art.capital(player, at, 7.5)
        sample = line([(at[0] - 10, at[1] + 9.5), (at[0] + 10, at[1] + 9.5)])
        return [
            *art.capital(player, (at[0], at[1] - 2), 7),
            *art.border(player, sample, 5 if look.is_atlas else 2.6),
        ]

    for player in layout.players:
        capital = f" (capital {layout.label(player.capital)})" if player.capital else ""
        name = look.typeface.shortened(
            player.name + f", {player.team}" * bool(player.team), 125, 8.5
        )
        entries.append(Entry(partial(flag, player), name + capital * (not look.is_atlas)))
    return entries + [Entry(partial(art.marker, name, radius=8), name) for name in art.markers]


def _north_arrow(x: float, y: float) -> list[Shape]:
    tip, notch = (x, y + 13), (x, y + 37)
    return [
        Text(x, y + 9, "N", 11, True, "middle"),
        Path(polygon([tip, (x - 8, y + 44), notch]), PAPER, INK, 0.8),
        Path(polygon([tip, (x + 8, y + 44), notch]), INK, INK, 0.8),
    ]


def _edge_key(x: float, y: float) -> list[Shape]:
    frame = Frame(x, y, 19)
    places = [frame.at((0, 0), (1.6 * across, 1.5 * down)) for across, down in MIDPOINTS]
    names = [centred_text(at, name, 8, True) for at, name in zip(places, NAMES, strict=True)]
    return [Path(frame.outline((0, 0)), None, INK, 0.8), *names]
