"""xlsx files, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries

from mightytiles.errors import InputError
from mightytiles.files.reading import Reading
from mightytiles.limits import MAX_STACKS, MAX_UNPACKED_BYTES

# Stands for a formula whose result the saving program didn't store. It reads as no known word.
UNCALCULATED = "(a formula that was never calculated)"
_LAST_ROW = 2**20

Rows = Iterator[tuple[int, list[str]]]


def sheets_of(reading: Reading, too_many: Callable[[int, int], None]) -> Iterator[tuple[str, Rows]]:
    """Each sheet's name and numbered rows, the visible sheets first."""
    with _guard(reading), zipfile.ZipFile(io.BytesIO(reading.data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise reading.error("", "this unpacks to over the limit of 50 MB for an xlsx file.")
        # Merely opening a long sheet can take seconds, so its rows are counted in the source.
        parts = (name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+", name))
        ends = b"</v></c></row>", b"</is></c></row>"
        lengths = [sum(map(archive.read(part).count, ends)) for part in parts]
        too_many(min(filter(None, lengths), default=0), 0)
        book = openpyxl.load_workbook(io.BytesIO(reading.data), read_only=True, data_only=True)
        sheets: list[Any] = sorted(
            book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"
        )
        # The streaming reader doesn't tell of merged cells or formulas, so look in the source.
        sources = [archive.read(sheet._worksheet_path) for sheet in sheets]
    for sheet, source in zip(sheets, sources, strict=True):
        yield sheet.title, _rows(reading, sheet, source)


def _rows(reading: Reading, sheet: Any, source: bytes) -> Rows:
    with _guard(reading):
        sheet.reset_dimensions()
        spans = re.findall(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"', source)[:MAX_STACKS]
        merges: list[Any] = [range_boundaries(span.decode()) for span in spans]
        downward = {(top, left): bottom for left, top, right, bottom in merges if left == right}
        empty_formula = (
            rb'<c r="([A-Z]+[0-9]+)"(?: s="\d+")?><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
        )
        formulas = re.findall(empty_formula, source) if b"</f>" in source else []
        unsolved = {name.decode() for name in formulas}
        carried: dict[int, tuple[str, int]] = {}
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            if number > _LAST_ROW:
                raise ValueError("too many rows")
            cells = [_as_text(value) for value in values]
            for column, (text, last) in carried.items():
                if number <= last and cells:
                    cells += [""] * (column - len(cells))
                    cells[column - 1] = text
            for column, text in enumerate(cells if downward or unsolved else (), start=1):
                if (number, column) in downward:
                    carried[column] = text, downward[number, column]
                if not text and unsolved and f"{get_column_letter(column)}{number}" in unsolved:
                    cells[column - 1] = UNCALCULATED
            yield number, cells


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def new_workbook(title: str, rows: Iterable[Sequence[object]], header_row: int) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            _put(sheet, number, column, value)
            sheet.column_dimensions[get_column_letter(column)].width = 16
    for cell in sheet[header_row]:
        cell.font = Font(bold=True)
    book.properties.created = datetime(2000, 1, 1)
    return _saved(book)


def changed_workbook(
    reading: Reading, title: str, cells: Mapping[tuple[int, int], object], new_row: int | None
) -> bytes:
    """The workbook with a row inserted, then some (row, column) cells set. Both count from 1."""
    with _guard(reading):
        book = openpyxl.load_workbook(io.BytesIO(reading.data))
        if new_row:
            book[title].insert_rows(new_row)
        for (row, column), value in cells.items():
            _put(book[title], row, column, value)
        return _saved(book)


def _put(sheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, str):
        cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", value) or None)
        cell.data_type = "s" if value else "n"  # never a formula, whatever it starts with
    else:
        sheet.cell(row, column, value)


def _saved(book: openpyxl.Workbook) -> bytes:
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@contextmanager
def _guard(reading: Reading) -> Iterator[None]:
    """openpyxl raises whatever its parsers do, and warns of styles that don't matter here."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except InputError:
        raise
    except Exception as error:
        raise reading.error(
            "", "this is not a readable xlsx workbook. Save it again, as xlsx or CSV."
        ) from error
