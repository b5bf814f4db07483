"""A whole map, or any part of it, as shapes. Every picture of a map is drawn here."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mightytiles.art.hex_art import VARIANTS, Slot, ground
from mightytiles.art.lettering import Lettering
from mightytiles.art.markers import (
    border_lines,
    capital_shapes,
    count_shapes,
    has_picture,
    initials_for,
    letters_for,
    marker_shapes,
    realm_border,
)
from mightytiles.art.palette import paint_for, water_colors
from mightytiles.art.ways import Ways, features, lanes
from mightytiles.drawing import typeface as fonts
from mightytiles.drawing.geometry import CORNERS, Frame
from mightytiles.drawing.shapes import (
    ALARM,
    FAINT,
    INK,
    PAPER,
    SMALLEST_TEXT,
    Op,
    Path,
    Point,
    Shape,
    Spot,
    Stamp,
    centred_text,
    ellipse,
    line,
)
from mightytiles.grid.cells import Cell, neighbours
from mightytiles.grid.edges import EDGES_IN, OPPOSITE
from mightytiles.model.campaign import Holding, Player
from mightytiles.model.layout import Layout
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.inventory import Inventory

# The smallest radius, in points, at which a hex has room for its words, and for its label.
ROOM_FOR_WORDS, ROOM_FOR_LABELS = 25.0, 13.0


@dataclass(frozen=True)
class Look:
    mono: bool = False
    typeface: fonts.Typeface = field(default_factory=fonts.typeface)
    is_atlas: bool = False

    def art(self, layout: Layout) -> "MapArt":
        if not self.is_atlas:
            return MapArt(layout, self)
        from mightytiles.art.atlas.landscape import AtlasArt  # the usual sheet needn't wait for it

        return AtlasArt(layout, self)

    def tile(self, face: Face, inventory: Inventory, at: Point, radius: float) -> list[Shape]:
        """One face on its own."""
        paint = paint_for(face.terrain, inventory, self.mono)
        ways = Ways.of(face, inventory.towns)
        art = ground(paint, 0, ways, (), 1.3, tuple(lanes(ways.gates, self.mono)))
        outline = Path(Frame(*at, radius).outline((0, 0)), None, FAINT, max(radius / 40, 0.5))
        return [
            Stamp(art, *at, radius / 100),
            outline,
            *features(ways, self.mono, at, radius / 100),
        ]


class MapArt:
    def __init__(self, layout: Layout, look: Look) -> None:
        self.layout, self.look = layout, look
        terrains = {face.terrain for face in layout.faces.values()} - {UNDECIDED.terrain}
        self._paints = {name: paint_for(name, layout.inventory, look.mono) for name in terrains}
        self._capitals = {player.capital: player for player in layout.players if player.capital}
        self.has_realms = any(holding.held_by for holding in layout.campaign.holdings.values())
        self.markers = sorted(layout.campaign.markers)
        self._letters = letters_for(player.name for player in layout.players)
        self._disc_letters = initials_for(m for m in self.markers if not has_picture(m))

    def draw(
        self, frame: Frame, cells: Collection[Cell] | None = None, words: bool = True
    ) -> list[Shape]:
        """The map with as much lettering as its size allows, or with none."""
        cells = sorted(self.layout.faces if cells is None else cells)
        grounds: list[Shape] = []
        above: list[Shape] = []
        for cell in cells:
            inside = self._furnish(cell, frame, words)
            grounds.append(self._ground(cell, frame, inside.slots))
            above += inside.shapes
        shown = set(cells)
        under, over = self._realms(shown, frame), list[Shape]()
        if self.layout.has_seams:  # a coast's water would hide them
            under, over = over, under
        waters = self._waters(cells, frame)
        grounds += self._paper_edges(shown, frame)
        return [*grounds, *self._coast(cells, frame), *under, *waters, *over, *above]

    def marks(
        self,
        frame: Frame,
        groups: Sequence[Sequence[Cell]],
        shown: Collection[Cell] | None = None,
        numbered: bool = True,
    ) -> list[Shape]:
        """Ring each group of cells, and number it."""
        color = INK if self.look.mono else ALARM
        rings: dict[Cell, Shape] = {}
        numbers: dict[Cell, list[int]] = {}
        for number, group in enumerate(groups, start=1):
            cells = [cell for cell in group if shown is None or cell in shown]
            for cell in cells:
                rings[cell] = Path(frame.outline(cell, 0.96), None, color, frame.radius / 11)
            if cells:
                emptiest = min(cells, key=lambda cell: len(numbers.get(cell, ())))
                numbers.setdefault(emptiest, []).append(number)
        shapes = list(rings.values())
        size = max(frame.radius * 0.26, SMALLEST_TEXT)
        for cell, own in numbers.items() if numbered and frame.radius >= ROOM_FOR_LABELS else ():
            at, text = frame.at(cell, (0, -100)), ",".join(map(str, own[:3]))
            across = max(self.look.typeface.width(text, size, True) / 2 + 2, 0.7 * size)
            shapes.append(Path(ellipse(*at, across, 0.7 * size), color, PAPER, 0.8))
            shapes.append(centred_text(at, text, size, True, PAPER))
        return shapes

    def rings(self, frame: Frame, cells: Iterable[Cell]) -> list[Shape]:
        """For cells that change. They are inside the realms' borders, and in nobody's colour."""
        ops = tuple(
            op for cell in cells for op in frame.outline(cell, 0.84 if self.has_realms else 0.93)
        )
        return [
            Path(ops, None, color, frame.radius / n) for color, n in ((PAPER, 7), (INK, 14)) if ops
        ]

    def names_left_out(self, frame: Frame) -> list[Cell]:
        """The named places that can't be read in full at this size."""
        holdings, width = self.layout.campaign.holdings, self.look.typeface.width
        room = 1.5 * frame.radius * (frame.radius >= ROOM_FOR_WORDS)
        return [
            cell
            for cell, on in sorted(holdings.items())
            if on.name and width(on.name, SMALLEST_TEXT, True) > room
        ]

    def spots(self, frame: Frame) -> list[Shape]:
        return [
            Spot(frame.outline(cell), label := self.layout.label(cell), f"{label} {face}")
            for cell, face in sorted(self.layout.faces.items())
        ]

    def swatch(self, face: Face, at: Point, radius: float) -> list[Shape]:
        """A sample for the key."""
        return self.look.tile(face, self.layout.inventory, at, radius)

    def pieces_on(self, cell: Cell) -> list[Player | str | int]:
        """A capital, then markers, then how many more of those there are."""
        markers = self.layout.campaign.holdings.get(cell, Holding()).markers
        capital = [self._capitals[cell]] if cell in self._capitals else []
        shown = markers[: 2 if len(markers) > 3 else 3]
        return [*capital, *shown, *[len(markers) - len(shown)] * (shown != markers)]

    def piece(self, piece: Player | str | int, at: Point, radius: float) -> list[Shape]:
        if isinstance(piece, Player):
            return self.capital(piece, at, radius)
        if isinstance(piece, int):
            return count_shapes(piece, at, radius)
        return self.marker(piece, at, radius)

    def capital(self, player: Player, at: Point, radius: float) -> list[Shape]:
        color = PAPER if self.look.mono else self.layout.campaign.color_of(player)
        return capital_shapes(self._letters[player.name], color, at, radius)

    def border(self, player: Player, ops: tuple[Op, ...], width: float) -> list[Path]:
        color, number = self.layout.campaign.color_of(player), self.layout.players.index(player)
        return border_lines(ops, color, number, width, self.look.mono)

    def marker(self, name: str, at: Point, radius: float) -> list[Shape]:
        return marker_shapes(name, self._disc_letters.get(name, ""), at, radius)

    @cached_property
    def ways(self) -> dict[Cell, Ways]:
        """With the rivers that run into each swamp, and the roads that end against each town."""
        faces, towns = self.layout.faces, self.layout.inventory.towns
        ways = {cell: Ways.of(face, towns) for cell, face in faces.items()}
        for cell, face in faces.items():
            for edge in EDGES_IN[face.edges & ~face.coast | face.road]:
                other, back = neighbours(cell)[edge], 1 << OPPOSITE[edge]
                if face.edges >> edge & 1 and self._class_at(other) == "swamp":
                    ways[other] = ways[other]._replace(river=ways[other].river | back, pool=True)
                elif face.road >> edge & 1 and faces.get(other, UNDECIDED).terrain in towns:
                    gates = (ways[other].gates | back) & ~ways[other].road
                    ways[other] = ways[other]._replace(gates=gates)
        return ways

    def _class_at(self, cell: Cell) -> str | None:
        face = self.layout.faces.get(cell, UNDECIDED)
        return None if face == UNDECIDED else self.layout.inventory.class_of(face)

    def _ground(self, cell: Cell, frame: Frame, slots: tuple[Slot, ...]) -> Shape:
        face = self.layout.faces[cell]
        if face == UNDECIDED:
            return Path(frame.outline(cell), PAPER, FAINT, 0.7)
        boldness = 1.0 if frame.radius >= 18 else 1.3 if frame.radius >= 9 else 1.7
        mixed_up = (cell[0] * 7919 + cell[1] * 104729) ** 2 // 97
        variant = 0 if not face.is_plain else mixed_up % VARIANTS
        ways = self.ways[cell]
        under = tuple(lanes(ways.gates, self.look.mono)) if ways.gates else ()
        art = ground(self._paints[face.terrain], variant, ways, slots, boldness, under)
        return Stamp(art, *frame.at(cell), frame.radius / 100)

    def _paper_edges(self, shown: Collection[Cell], frame: Frame) -> list[Shape]:
        ops = tuple(op for cell in self.paper if cell in shown for op in frame.outline(cell, 0.9))
        return [Path(ops, None, INK, frame.radius / 30, (frame.radius / 9,) * 2)] * bool(ops)

    @cached_property
    def paper(self) -> list[Cell]:
        stacks = self.layout.inventory.stacks
        tiles = self.layout.assignment.tiles if any(stack.is_paper for stack in stacks) else {}
        return sorted(cell for cell, offer in tiles.items() if stacks[offer.stack].is_paper)

    def _waters(self, cells: Iterable[Cell], frame: Frame) -> list[Shape]:
        return [
            stamp
            for cell in cells
            if any(ways := self.ways[cell])
            for stamp in features(ways, self.look.mono, frame.at(cell), frame.radius / 100)
        ]

    def _coast(self, cells: Iterable[Cell], frame: Frame) -> list[Shape]:
        shore = [
            op
            for cell in cells
            if self._class_at(cell) == "sea"
            for edge, other in enumerate(neighbours(cell))
            if self._class_at(other) not in (None, "sea")
            and not self.layout.faces[other].coast >> OPPOSITE[edge] & 1
            for op in line(frame.at(cell, CORNERS[n % 6]) for n in (edge, edge + 1))
        ]
        bank = water_colors(self.look.mono)[1]
        return [Path(tuple(shore), None, bank, max(frame.radius / 22, 0.55))] if shore else []

    def _realms(self, shown: Collection[Cell], frame: Frame) -> list[Shape]:
        if not self.has_realms:
            return []
        realm_of = self.layout.campaign.realm_of
        borders = [(p, realm_border(set(realm_of(p)), shown, frame)) for p in self.layout.players]
        width = frame.radius * 0.11
        return [path for player, ops in borders if ops for path in self.border(player, ops, width)]

    def _furnish(self, cell: Cell, frame: Frame, words: bool) -> Lettering:
        face, holding = self.layout.faces[cell], self.layout.campaign.holdings.get(cell, Holding())
        ink = INK if face == UNDECIDED else self._paints[face.terrain].text
        inside = Lettering(frame.at(cell), frame.radius, self.ways[cell], ink, self.look.typeface)
        roomy = words and frame.radius >= ROOM_FOR_WORDS
        if roomy and face != UNDECIDED:
            inside.word(face.terrain, 48)
        if words and frame.radius >= ROOM_FOR_LABELS:
            inside.label(self.layout.label(cell), -60)
        if roomy and holding.name:
            inside.plate(holding.name, 18)
        if roomy and (number := self.layout.provenance.numbers.get(cell, "X"))[0] != "X":
            inside.plate(number, -6, dark=number[0] == "B")
        pieces = self.pieces_on(cell)
        for piece, (at, radius) in zip(pieces, inside.room_for(len(pieces)), strict=False):
            inside.shapes += self.piece(piece, at, radius)
        return inside
