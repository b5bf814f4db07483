import pytest
from hypothesis import given
from hypothesis import strategies as st

from mightytiles import InputError, Layout
from mightytiles.chance import Dice
from mightytiles.grid.board import CORNER, Board
from mightytiles.grid.cells import cell_at, cell_to_label, distance, label_to_cell, neighbours
from mightytiles.grid.outlines import parse_shape
from mightytiles.rules.outline import outline_problems
from mightytiles.tiles.face import Face


@given(st.integers(0, 900), st.integers(0, 900), st.sampled_from(["even", "odd"]))
def test_labels_round_trip(row, column, shifted):
    cell = cell_at(row, column, shifted)
    assert label_to_cell(cell_to_label(cell, shifted).lower(), shifted) == cell


@given(st.tuples(st.integers(-50, 50), st.integers(-50, 50)))
def test_neighbours_are_mutual(cell):
    for edge, other in enumerate(neighbours(cell)):
        assert neighbours(other)[edge - 3] == cell
        assert distance(cell, other) == 1


def test_even_rows_sit_to_the_right():
    around = [cell_to_label(cell) for cell in neighbours(label_to_cell("B2"))]
    assert around == ["C1", "C2", "C3", "B3", "A2", "B1"]


@given(st.sampled_from(["hexagon", "island"]), st.integers(1, 200), st.integers(0, 99))
def test_outlines_are_whole_and_of_the_size_asked(kind, size, seed):
    cells = parse_shape(f"{kind}:{size}").cells(Dice(seed))
    assert len(set(cells)) == size
    assert not list(outline_problems(Layout.of(dict.fromkeys(cells, Face("woods")))))


def test_a_regular_hexagon_has_six_equal_sides_and_six_corners():
    sides = list(Board(parse_shape("hexagon:37").cells(Dice(0))).rim.values())
    assert [sides.count(side) for side in (*range(6), CORNER)] == [6] * 7


@pytest.mark.parametrize(
    "text", ["square:4", "hexagon", "hexagon:0", "rectangle:8", "island:20001"]
)
def test_bad_shapes_are_refused(text):
    with pytest.raises(InputError):
        parse_shape(text)
