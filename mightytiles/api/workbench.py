"""What an on-screen editor needs to know about a map."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from mightytiles.api.editing import Edit, with_edits
from mightytiles.api.inputs import Tiles, load_layout
from mightytiles.art.map_art import Look, MapArt
from mightytiles.art.pictures import bare_picture, problem_cells, stage_picture
from mightytiles.drawing.geometry import CORNERS, MIDPOINTS, Frame
from mightytiles.drawing.shapes import FAINT, Box, Page, Spot, centred_text, polygon
from mightytiles.drawing.svg import svg_text
from mightytiles.errors import InputError
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import Cell, moved, neighbours, offset_between
from mightytiles.grid.edges import NAMES, WORDS, mask_of
from mightytiles.messages import Notices
from mightytiles.model.layout import Layout
from mightytiles.plan.steps import Step
from mightytiles.rules.report import Report
from mightytiles.rules.seams import seams_of
from mightytiles.rules.systems import waters_of
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory, stacks_in
from mightytiles.tiles.notation import parse_face
from mightytiles.tiles.plenty import everyday_faces, unlimited
from mightytiles.tiles.stock import Stock
from mightytiles.tiles.terrain import CustomTerrain


def open_map(reading: Reading, tiles: Tiles | None, notices: Notices) -> Layout:
    """A typed map is checked against the tiles. One that the program saved opens as it was."""
    return load_layout(reading, notices, tiles, sketch=True, unless=("tiles", "made")).with_tiles()


def clicked(layout: Layout, edits: Sequence[Edit], notices: Notices) -> Layout:
    """The edits of one cell. To paint is to set a face, turned to suit, on or beside the map."""
    tool, cell, value = edits[0]
    if cell not in layout.faces and tool != "paint":
        raise InputError("There is no tile there.")
    if not any(place in layout.faces for place in (cell, *neighbours(cell))):
        raise InputError("A new tile must touch the map.")
    if tool == "paint":
        face = _painted(layout, cell, parse_face(value, layout.inventory.classes))
        edits = [Edit("set", cell, str(face))]
    new, first = with_edits(layout, edits, notices), min(layout.faces)
    if (offset := offset_between(layout.ground.origin, new.ground.origin)) != (0, 0):
        renamed = f"{layout.label(first)} is now {new.label(moved(first, offset))}"
        notices.append(f"To make room, every cell has a new name: {renamed}.")
    return new


def cell_key(layout: Layout, cell: Cell) -> str:
    """A name that places beyond A1 have too, and that stays when the map grows north or west."""
    return ",".join(map(str, offset_between(layout.ground.origin, cell)))


def places_beside(layout: Layout) -> list[Cell]:
    near = {other for cell in layout.faces for other in neighbours(cell)}
    return sorted(near - layout.faces.keys())


def faces_left(layout: Layout) -> dict[Face, int | None]:
    """How many more of each face could show, or None where the stock is unlimited."""
    inventory = layout.inventory
    if not inventory.stacks:
        known = [*everyday_faces(inventory), *layout.faces.values()]
        return dict.fromkeys(unlimited(known, inventory).offers)
    stock = Stock(inventory.counts)
    for face, number in Counter(layout.decided.values()).items():
        stock.take(stacks_in(inventory.fillers_of(face)), number)
    return {
        face: stock.room_for(inventory.stacks_with([face]), inventory.total)
        for face in inventory.offers
    }


def _painted(layout: Layout, cell: Cell, brush: Face) -> Face:
    """A face turned to suit its neighbours; painted over itself, it takes the next turn."""
    there = layout.faces.get(cell)
    if brush.is_plain or (there and there.unturned() == brush.unturned()):
        return there.turned(1) if there and not brush.is_plain else brush
    painted = layout.changed(faces={**layout.faces, cell: brush})
    waters, seams, index = waters_of(painted), seams_of(painted), painted.board.index_of[cell]
    sea = mask_of(
        e for e, near in enumerate(neighbours(cell)) if layout.faces.get(near) == Face("sea")
    )

    def clashes(face: Face) -> tuple[int, int]:
        waters.put(index, painted.classes[index], face)
        seams.put(index, face, layout.inventory)
        ends = [*waters.dead_ends_at(index), *seams.tears_at(index)]
        return sum(1 if end[0] == index else 2 for end in ends), -(face.coast & sea).bit_count()

    return min(brush.turns(), key=clashes)


def editor_picture(layout: Layout, report: Report) -> str:
    art, beside = MapArt(layout, Look()), places_beside(layout)
    page, frame = bare_picture([*layout.faces, *beside], 40, 2)
    page.shapes += [*art.draw(frame), *art.marks(frame, problem_cells(layout, report))]
    page.shapes += [
        Spot(frame.outline(cell, 0.8), cell_key(layout, cell), "Add a tile here") for cell in beside
    ]
    for cell, face in sorted(layout.faces.items()):
        tooltip = f"{layout.label(cell)} {face}"
        page.shapes.append(Spot(frame.outline(cell, 0.96), cell_key(layout, cell), tooltip))
    return svg_text(page, "")


def thumbnail(layout: Layout) -> str:
    page, frame = bare_picture(layout.faces, 20, 2)
    page.shapes += MapArt(layout, Look()).draw(frame, words=False)
    return svg_text(page, "")


def step_picture(layout: Layout, steps: Sequence[Step], index: int) -> str:
    whole = len(layout.faces) <= 100
    page = bare_picture(layout.faces, 26, 8)[0] if whole else Page(220, 180)
    laid, box = {step.cell for step in steps[:index]}, Box(4, 8, page.width - 8, page.height - 10)
    page.shapes += stage_picture(MapArt(layout, Look()), box, laid, [steps[index].cell], whole)
    return svg_text(page, "")


@lru_cache(maxsize=512)
def face_picture(
    face: Face, terrains: tuple[CustomTerrain, ...] = (), edges_to_click: bool = False
) -> str:
    page = Page(130, 130) if edges_to_click else Page(72, 82)
    frame = Frame(page.width / 2, page.height / 2, 44 if edges_to_click else 40)
    page.shapes += Look().tile(face, Inventory(terrains=terrains), frame[:2], frame.radius)
    for edge, (x, y) in enumerate(MIDPOINTS if edges_to_click else ()):
        wedge = [(0.0, 0.0), *((1.45 * a, 1.45 * b) for a, b in (CORNERS[edge], CORNERS[edge - 5]))]
        at = frame.at((0, 0), (1.3 * x, 1.3 * y))
        page.shapes.append(centred_text(at, NAMES[edge], 9, True, FAINT))
        area = polygon(frame.at((0, 0), point) for point in wedge)
        page.shapes.append(Spot(area, NAMES[edge], f"The {WORDS[edge]} edge"))
    return svg_text(page, "")
