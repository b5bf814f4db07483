"""A map's grid as text: one line a row, one word a place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mightytiles.errors import InputError
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import Cell, Shifted, cell_at, cell_to_label, column_of
from mightytiles.limits import MAX_CELLS, MAX_PLACES, check_cell_count
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.notation import Known, parse_face
from mightytiles.words import tidy


class Grid(NamedTuple):
    rows: list[list[str]]  # "." is no tile
    pictured: Shifted = "even"  # which rows it shows as shifted


def text_rows(text: str) -> list[tuple[int, str]]:
    """The numbered lines that hold places, without their comments."""
    lines = (line.partition("#")[0].replace("\u200b", "") for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]


def grid_from_text(reading: Reading, text: str, within: str = "") -> Grid:
    # Word processors turn three dots into one character.
    text = text.replace("…", ". . .")
    bare = text if "#" not in text else "\n".join(line for _, line in text_rows(text))
    check_cell_count(len(bare.replace(".", " ").split(maxsplit=MAX_CELLS + 1)), reading.name)
    if bare.count(".") > MAX_PLACES:
        raise reading.error(within, f"this is over the limit of {MAX_PLACES:,} empty places.")
    lines = [line.expandtabs(4) for _, line in text_rows(text)]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    odd, even = indents[::2], indents[1::2]
    pictured: Shifted = "even"
    if even:
        steady = max(odd) - min(odd) <= 2 and max(even) - min(even) <= 2
        if steady and min(odd) > max(even):
            pictured = "odd"
        elif not (steady and min(even) > max(odd)) and max(indents) - min(indents) > 1:
            row = next((n for n in range(2, len(lines)) if indents[n] != indents[n - 2]), 1)
            raise reading.error(
                f"{within} row {row + 1}".strip(),
                "the indentation neither alternates nor stays level. Spaces only show which rows "
                "are shifted, so write . for each empty place.",
            )
    return Grid([line.split() for line in lines], pictured)


def words_by_cell(rows: Sequence[Sequence[str]], shifted: Shifted) -> dict[Cell, str]:
    return {
        cell_at(row, column, shifted): word
        for row, words in enumerate(rows)
        for column, word in enumerate(words)
        if word != "."
    }


def faces_of(reading: Reading, grid: Grid, shifted: Shifted, known: Known) -> dict[Cell, Face]:
    words = words_by_cell(grid.rows, shifted)
    check_cell_count(len(words), reading.name)
    if not words:
        raise reading.error("", "the map has no tiles.")
    meanings: dict[str, Face | InputError] = {}
    faces = {}
    for cell, word in words.items():
        if word not in meanings:
            try:
                meanings[word] = UNDECIDED if tidy(word) == "?" else parse_face(word, known)
            except InputError as error:
                meanings[word] = error
        if isinstance(meaning := meanings[word], Face):
            faces[cell] = meaning
        else:
            reading.fault(cell_to_label(cell, shifted), str(meaning))
    return faces


def grid_lines(values: Mapping[Cell, object], shifted: Shifted) -> list[str]:
    """Rows in columns, with the shifted ones indented by half a place."""
    rows: list[list[str]] = [[] for _ in range(max(r for r, _ in values) + 1)]
    for cell in sorted(values):
        row = rows[cell[0]]
        row += ["."] * (column_of(cell, shifted) - len(row)) + [str(values[cell])]
    width = min(max(len(word) for row in rows for word in row), 18) + 1
    return [
        " " * (width // 2) * ((number + (shifted == "odd")) % 2)
        + " ".join(word.ljust(width) for word in row or ["."]).rstrip()
        for number, row in enumerate(rows)
    ]
