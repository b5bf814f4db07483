"""The pick list and the building steps, with pictures."""

from collections.abc import Sequence

from mightytiles.art.map_art import MapArt
from mightytiles.art.pictures import WINDOW_RADIUS, stage_picture
from mightytiles.drawing.geometry import Frame, extent, frame_for
from mightytiles.drawing.shapes import FAINT, RULE, Box, Path, Shape, Text
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import EDGES_IN, NAMES
from mightytiles.plan.steps import Pick, Step
from mightytiles.sheet.paper import MARGIN, Booklet, tick_box
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.words import counted, listed

_SMALLEST_WHOLE_MAP = 11.0  # the radius under which a step shows only the ground near it
_LINE = 8.8
# (text, size, bold)
Lines = list[tuple[str, float, bool]]


def add_picks(booklet: Booklet, picks: Sequence[Pick], inventory: Inventory) -> None:
    columns = 2 if len(picks) <= 24 else 3
    width, radius = booklet.width / columns, 17.0 if columns == 2 else 12.0
    indent = 18 + 3.7 * radius
    for start in range(0, len(picks), columns):
        row = picks[start : start + columns]
        texts = [_wrapped(booklet, _pick_lines(pick), width - indent - 8) for pick in row]
        height = max(2 * radius, *(10.2 * len(lines) for lines in texts)) + 8
        booklet.need(height)
        for column, (pick, lines) in enumerate(zip(row, texts, strict=True)):
            x, y = MARGIN + column * width, booklet.y + radius
            faces = [side.face for side in pick.stack.faces] if pick.stack else list(pick.faces_up)
            tile = both_faces(booklet, faces, inventory, (x + 12, y), radius, bool(pick.stack))
            booklet.draw([tick_box(x, y - 4), *tile])
            booklet.draw(_block(lines, x + indent, booklet.y + 2, 10.2))
        booklet.y += height


def both_faces(
    booklet: Booklet,
    faces: Sequence[Face],
    inventory: Inventory,
    at: tuple[float, float],
    radius: float,
    blank_back: bool,
) -> list[Shape]:
    """Front and back side by side, from `at` rightward."""
    shapes: list[Shape] = []
    for number in range(2):
        middle = at[0] + radius * (0.9 + 1.82 * number), at[1]
        if number < len(faces):
            shapes += booklet.look.tile(faces[number], inventory, middle, radius)
        elif blank_back:
            shapes.append(Path(Frame(*middle, radius).outline((0, 0)), None, RULE, 0.6, (2, 2)))
    return shapes


def add_stages(
    booklet: Booklet, art: MapArt, stages: Sequence[Sequence[Step]], laid: set[Cell]
) -> None:
    """`laid` is what is on the table before the first stage."""
    map_width = 0.44 * booklet.width
    a_page = 3 if len(stages) <= 8 else 4  # which keeps a box's sheet within six pages
    map_height = min((booklet.bottom - MARGIN) / a_page - 34, 1.2 * map_width)
    whole = frame_for(art.layout.faces, Box(0, 0, map_width, map_height), 26)
    rows_high = extent(art.layout.faces).height
    if whole.radius >= _SMALLEST_WHOLE_MAP:
        map_height = rows_high * whole.radius
    else:
        map_height = min((booklet.bottom - MARGIN) / 4 - 34, 2 * rows_high * WINDOW_RADIUS)
    column = (booklet.width - map_width - 8) / 2
    for number, stage in enumerate(stages, start=1):
        texts = [_wrapped(booklet, _step_lines(step), column - 48) for step in stage]
        depth = -(-len(stage) // 2)
        pitch = max(35, *(_LINE * len(lines) + 3 for lines in texts))
        height = max(map_height + 8, depth * pitch) + 24
        booklet.need(height)
        top, cells = booklet.y, [step.cell for step in stage]
        booklet.rule(top)
        span = f"{counted(len(stage), 'tile')}: {art.layout.labels(cells)}"
        booklet.draw([Text(MARGIN, top + 14, f"Stage {number} of {len(stages)}", 11, True)])
        booklet.draw([Text(MARGIN + map_width + 8, top + 14, span, 8.5, color=FAINT)])
        box = Box(MARGIN, top + 24, map_width, map_height)
        booklet.draw(stage_picture(art, box, laid, cells, whole.radius >= _SMALLEST_WHOLE_MAP))
        for index, (step, lines) in enumerate(zip(stage, texts, strict=True)):
            x = MARGIN + map_width + 8 + index // depth * column
            y = top + 21 + index % depth * pitch
            booklet.draw([tick_box(x, y + 12), *_block(lines, x + 43, y, _LINE)])
            booklet.draw(booklet.look.tile(step.up, art.layout.inventory, (x + 25, y + 16), 15.5))
        laid.update(cells)
        booklet.y += height


def _pick_lines(pick: Pick) -> Lines:
    lines: Lines = [(f"{pick.count} × {pick.tile}", 9, True)]
    if stack := pick.stack:
        lines += [(pick.sides_up, 8, False)] * bool(stack.back)
        lines += [(f"From {stack.owner[:200]}", 8, False)] * bool(stack.owner)
        lines += [(f"Note: {stack.note[:600]}", 8, False)] * bool(stack.note)
    return lines


def _step_lines(step: Step) -> Lines:
    lines: Lines = [(step.heading, 8.5, True), (step.tile[:120], 7.2, False)]
    lines += [(f"{step.up.in_words()} up", 7.2, False)] * bool(step.down)
    for feature, mask in step.face.features:
        edges = listed(NAMES[edge] for edge in EDGES_IN[mask])
        lines.append((f"{'sea' if feature == 'coast' else feature} at {edges}", 7.2, False))
    return lines


def _wrapped(booklet: Booklet, lines: Lines, width: float) -> Lines:
    return [
        (row, size, bold)
        for text, size, bold in lines
        for row in booklet.typeface.wrapped(text, width, size, bold)
    ]


def _block(lines: Lines, x: float, y: float, pitch: float) -> list[Shape]:
    return [
        Text(x, y + 7 + number * pitch, text, size, bold)
        for number, (text, size, bold) in enumerate(lines)
    ]
