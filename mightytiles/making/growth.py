"""Add tiles at the rim of a map that is already on the table."""

import heapq

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell, column_of, neighbours
from mightytiles.grid.outlines import joins_in_one_stretch
from mightytiles.making.pipeline import make_map
from mightytiles.making.request import Attempt
from mightytiles.messages import ANOTHER_SEED, Remedy
from mightytiles.model.layout import Layout
from mightytiles.rules.report import Report
from mightytiles.tiles.face import UNDECIDED

# (down, right)
SIDES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_OUTLINES_TO_TRY = 24


def grow(layout: Layout, tiles: int, side: str | None, attempt: Attempt) -> tuple[Layout, Report]:
    """Players with no capital get one. Rivers that ran off the map there are carried on."""
    failure = None
    for tried in range(_OUTLINES_TO_TRY):
        headings = [SIDES[side]] if side else [SIDES["E"], SIDES["S"], (1, 1)]
        heading = headings[tried % len(headings)] if tried else _squarest(layout, headings)
        added = _new_cells(
            layout, tiles, heading, side, attempt.dice, ragged=tried >= len(headings)
        )
        sketch = layout.changed(faces={**layout.faces, **dict.fromkeys(added, UNDECIDED)})
        try:
            # One stubborn outline mustn't use up the steps of the others.
            return make_map(sketch.within_names(), attempt, percent_a_draw=25)
        except (ImpossibleError, GaveUpError) as error:
            failure = error
        if not attempt.budget.left:
            break
    # The cures that suit a sketch don't suit a map on the table, so only the cause is passed on.
    cause = str(failure).partition(". ")[0].rstrip(".")
    raise GaveUpError(
        f"No legal way was found to grow the map. The last try ended so: {cause}.",
        *(Remedy("vary", "side"), ANOTHER_SEED, Remedy("do", "more-tiles")),
    )


def _squarest(layout: Layout, headings: list[Cell]) -> Cell:
    """A wide map grows south, and a tall one east."""
    rows = len({r for r, _ in layout.faces})
    columns = len({column_of(cell, layout.ground.shifted) for cell in layout.faces})
    return headings[len(headings) > 1 and columns > rows]


def _new_cells(
    layout: Layout, tiles: int, heading: Cell, side: str | None, dice: Dice, ragged: bool
) -> list[Cell]:
    """Fill outward round a point on the rim, which gives a newcomer a compact piece of land."""

    def position(cell: Cell) -> Cell:
        return 26 * cell[0], 15 * (2 * cell[1] + cell[0])  # 30 is one hex across

    places = [position(cell) for cell in layout.faces]
    middle = [sum(along) // len(places) for along in zip(*places, strict=True)]
    reach = max((y - middle[0]) * heading[0] + (x - middle[1]) * heading[1] for y, x in places)
    reach = reach * 2 // (3 * (heading[0] ** 2 + heading[1] ** 2))
    jitter = [dice.below(121) - 60 if ragged else 0 for _ in middle]
    y, x = (middle[n] + reach * heading[n] + jitter[n] for n in (0, 1))
    land, added = set(layout.faces), list[Cell]()
    shore: list[tuple[bool, int, Cell]] = []

    def offer_round(cell: Cell) -> None:
        for other in neighbours(cell):
            north, west = other[0] < 0, column_of(other, layout.ground.shifted) < 0
            if other not in land and (not north or side == "N") and (not west or side == "W"):
                loose = sum(near in land for near in neighbours(other)) < 2
                down, right = position(other)
                heapq.heappush(shore, (loose, (down - y) ** 2 + (right - x) ** 2, other))

    for cell in land:
        offer_round(cell)
    holes = {cell for hole in layout.board.holes for cell in hole}
    while len(added) < tiles and shore:
        *_, cell = heapq.heappop(shore)
        if cell not in land and cell not in holes and joins_in_one_stretch(cell, land):
            land.add(cell)
            added.append(cell)
            offer_round(cell)
    return added
