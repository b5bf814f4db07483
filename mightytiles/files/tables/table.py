"""The one table reader: CSV, TSV and every workbook become rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from mightytiles.errors import InputError
from mightytiles.files.kinds import WORKBOOKS
from mightytiles.files.reading import Reading
from mightytiles.files.tables.sheet import Area
from mightytiles.limits import MAX_PLACES

# A spreadsheet would run such a cell as a formula, so it is written with a ' in front.
_FORMULA_LIKE = re.compile(r"'*[=+\-@\t]")


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    rows: list[Row]  # those that hold anything
    sheet: str = ""
    merges: Sequence[Area] = ()  # only the first cell of each holds its text


def read_table(
    reading: Reading, fits: Callable[[Table], int], too_many: Callable[[int, int], None]
) -> Table:
    """The first of the tables in the file that `fits` rates highest.

    `too_many` is told the rows and filled cells so far, and raises once they pass a limit.
    """
    if reading.kind not in WORKBOOKS:
        lines = ([_unguarded(cell) for cell in row] for row in csv_rows(reading))
        return Table(_filled(reading, enumerate(lines, start=1), too_many))
    # Each kind's library is slow to import.
    sheets_of = import_module(f"mightytiles.files.tables.{reading.kind}").sheets_of
    tables, refusals = [], dict[str, InputError]()
    for name, rows, merges in sheets_of(reading, too_many):
        try:
            if filled := _filled(reading, rows, too_many):
                cells = dict(_as_shown(reading, filled, merges))
                shown = [m for m in merges if any(cells.get(m.top, ())[m.left - 1 : m.left])]
                tables.append(Table([*map(Row._make, cells.items())], name, shown))
        except InputError as error:  # which matters only if no other sheet is the one wanted
            refusals[name] = error
    if refusals and not any(map(fits, tables)):
        raise next(iter(refusals.values()))
    chosen = max(tables, key=fits, default=Table([]))
    for name in [*(table.sheet for table in tables if table is not chosen), *refusals]:
        reading.notice(f"sheet {name}", f"skipped; only {chosen.sheet} is read.")
    return chosen


def with_merges_filled(reading: Reading, rows: list[Row], merges: Iterable[Area]) -> list[Row]:
    """Each merge's text in all its cells. A merge that starts outside these rows is left out."""
    cells = {row.number: list(row.cells) for row in rows}
    for top, left, bottom, right in _within_limits(reading, merges):
        if text := "".join(cells.get(top, ())[left - 1 : left]):
            for number in range(top, bottom + 1):
                row = cells.setdefault(number, [])
                row += [""] * (right - len(row))
                row[left - 1 : right] = [text] * (right - left + 1)
    return [Row(*row) for row in sorted(cells.items())]


def _as_shown(reading: Reading, rows: list[Row], merges: Sequence[Area]) -> list[Row]:
    """Without the text that merging has hidden."""
    cells = {row.number: row.cells for row in rows}
    last, widest = rows[-1].number, max(map(len, cells.values()))
    clipped = (m._replace(bottom=min(m.bottom, last), right=min(m.right, widest)) for m in merges)
    for top, left, bottom, right in _within_limits(reading, clipped):
        for number in range(top, bottom + 1):
            row = cells.get(number, [])
            for column in range(left - (number > top), min(right, len(row))):
                row[column] = ""
            while row and not row[-1]:
                row.pop()
    return [row for row in rows if row.cells]


def _within_limits(reading: Reading, merges: Iterable[Area]) -> Iterator[Area]:
    places = 0
    for merge in merges:
        places += max(merge.bottom - merge.top + 1, 0) * max(merge.right, 1)
        if places > 10 * MAX_PLACES:
            raise reading.error("", "its merged cells are over the limit of what a table may hold.")
        yield merge


def csv_rows(reading: Reading) -> Iterator[list[str]]:
    """Every row as it is written, blank ones too, but without Excel's `sep=` line."""
    _, body, separator = csv_parts(reading)
    # A strict reader notices an unclosed quote, but also trips on a space after a closed one.
    body = re.sub(rf'" +(?=[{re.escape(separator)}\n])', '"', body)
    reader = csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True, strict=True)
    row = 0
    try:
        for cells in reader:
            row += 1
            yield cells
    except csv.Error as error:
        cause = (
            "a cell is too long" if "limit" in str(error) else 'a quotation mark (") is unpaired'
        )
        raise reading.error(f"row {row + 1}", f"{cause}.") from None


def csv_parts(reading: Reading) -> tuple[str, str, str]:
    """Any `sep=` line, the rest of the text, and the separator."""
    text = reading.text
    if stated := re.match(r'(?i)"?sep=([^\n"])"?[,;\t ]*\n', text):
        return stated[0], text[stated.end() :], stated[1]

    def evidence(separator: str) -> tuple[int, int]:
        lines = islice(io.StringIO(re.sub(r'"[^"]*"', "", text[:100_000])), 200)
        counts = [line.count(separator) for line in lines if not line.startswith("#")]
        return sum(map(bool, counts)), sum(counts)

    return "", text, max(",;\t|", key=evidence)


def csv_text(rows: Iterable[Sequence[object]], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()


def guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA_LIKE.match(value) else value


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA_LIKE.match(cell) else cell


def _filled(
    reading: Reading, rows: Iterable[tuple[int, list[str]]], too_many: Callable[[int, int], None]
) -> list[Row]:
    kept, filled, places = [], 0, 0
    for number, cells in rows:
        places += len(cells)
        if places > 10 * MAX_PLACES:
            raise reading.error("", f"this is over the limit of {10 * MAX_PLACES:,} table cells.")
        if any(cells):
            cells = [cell.replace("\u200b", "").strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                kept.append(Row(number, cells))
                filled += len(cells) - cells.count("") - cells.count(".")
                too_many(len(kept), filled)
    return kept
