"""Change a few cells of an xlsx file in its own XML, so that all else stays byte for byte.

No library does this: openpyxl rewrites the whole workbook, and drops stored results and drawings.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping
from xml.dom.minidom import Document, Element, Text

from defusedxml.minidom import parse
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from mightytiles.files.reading import Reading
from mightytiles.files.tables.formulas import Formula, formulas_in, new_sums
from mightytiles.files.tables.sheet import Area, WouldLoseError, archive_of, cell_text, readable
from mightytiles.files.tables.xlsx import area_of, worksheets

Place = tuple[int, int]  # row and column, from 1

_CHAIN = "xl/calcChain.xml"
_LISTS = ("table", "autoFilter")
# What is tied to cells by a `ref` or `sqref`, and would be left behind when they move.
_TIED = {
    "comment": "the comment",
    "hyperlink": "the link",
    "conditionalFormatting": "the conditional format",
    "dataValidation": "the drop-down list or rule",
    "table": "the table",
    "autoFilter": "the filter",
    "protectedRange": "the protection",
}


def changed_workbook(
    reading: Reading, title: str, cells: Mapping[Place, object], new_row: int | None
) -> bytes:
    """The workbook with room made for a row, then some cells set. Raises `WouldLoseError`."""
    with readable(reading), archive_of(reading) as archive:
        paths = {sheet.title: sheet._worksheet_path for sheet in worksheets(reading)}
        sheet = _Sheet(_parsed(archive, paths[title]))
        related = {path: _parsed(archive, path) for path in _related(archive, paths[title])}
        moving = new_row if new_row and sheet.is_in_use(new_row) else None
        if new_row and any("pivotCache" in part for part in archive.namelist()):
            raise WouldLoseError("its pivot table would miss the new row")
        olds = {place: sheet.number_at(place) for place in cells if place[0] != new_row}
        formulas = list(formulas_in(archive, paths, title, related))
        sums = new_sums(formulas, cells, olds, new_row, moving)
        for formula, (text, change) in sums.items():
            sheet.set_sum(formula, text, change)
        changed = {paths[title]: sheet.document}
        if new_row:
            parts = {**changed, **related}
            changed |= {p: part for p, part in parts.items() if _stretch_lists(part, new_row)}
            if moving:
                for part in parts.values():
                    _refuse_to_leave_behind(part, moving, max(sheet.rows))
                sheet.move_down(moving)
                if _CHAIN in archive.namelist():
                    changed[_CHAIN] = _chain_moved_down(archive, title, moving)
        for place, value in cells.items():
            sheet.put(place, value, like_above=place[0] == new_row)
        with zipfile.ZipFile(out := io.BytesIO(), "w") as new:
            for info in archive.infolist():
                edited = changed.get(info.filename)
                new.writestr(info, edited.toxml("UTF-8") if edited else archive.read(info))
        return out.getvalue()


class _Sheet:
    def __init__(self, document: Document) -> None:
        self.document = document
        [self.data] = _named(document, "sheetData")
        self.rows: dict[int, Element] = {}
        self.cells: dict[Place, Element] = {}
        number = 0
        for row in _named(self.data, "row"):  # a row or cell may leave its place unsaid
            number, column = int(row.getAttribute("r") or number + 1), 0
            row.setAttribute("r", str(number))
            self.rows[number] = row
            for cell in _named(row, "c"):
                column = area_of(name).left if (name := cell.getAttribute("r")) else column + 1
                cell.setAttribute("r", _name((number, column)))
                self.cells[number, column] = cell
        self.merges = {m: area_of(m.getAttribute("ref")) for m in _named(document, "mergeCell")}

    def is_in_use(self, row: int) -> bool:
        return any(area.top <= row <= area.bottom for area in self.merges.values()) or any(
            cell.hasChildNodes() for (number, _), cell in self.cells.items() if number == row
        )

    def number_at(self, place: Place) -> float:
        """What the cell adds to a sum. It must be a cell that can simply be written over."""
        if any(area.holds(*place) for area in self.merges.values()):
            raise WouldLoseError(f"{_name(place)} is part of a merged cell")
        cell = self.cells.get(place)
        if cell and _named(cell, "f"):
            raise WouldLoseError(f"the formula in {_name(place)} would be lost")
        is_number = cell and cell.getAttribute("t") in ("", "n")
        return float(_text_in(cell, "v") or 0) if cell and is_number else 0

    def set_sum(self, formula: Formula, text: str, change: float) -> None:
        assert formula.place is not None
        cell = self.cells[formula.place]
        self._fill(_named(cell, "f")[0], text)
        if stored := _text_in(cell, "v"):
            self._fill(_named(cell, "v")[0], cell_text(float(stored) + change))

    def move_down(self, first: int) -> None:
        for merge, area in self.merges.items():
            if area.top < first <= area.bottom:
                raise WouldLoseError(f"the merged cells {_span(area)} would be split")
            if area.top >= first:
                lower = area._replace(top=area.top + 1, bottom=area.bottom + 1)
                merge.setAttribute("ref", _span(lower))
        self.rows = {number + (number >= first): row for number, row in self.rows.items()}
        self.cells = {(r + (r >= first), c): cell for (r, c), cell in self.cells.items()}
        for number, row in self.rows.items():
            row.setAttribute("r", str(number))
        for place, cell in self.cells.items():
            cell.setAttribute("r", _name(place))

    def put(self, place: Place, value: object, like_above: bool) -> None:
        number, column = place
        if number not in self.rows:
            later = min((other for other in self.rows if other > number), default=0)
            self.rows[number] = self._add(self.data, "row", self.rows.get(later))
            self.rows[number].setAttribute("r", str(number))
        if self.rows[number].hasAttribute("spans"):
            self.rows[number].removeAttribute("spans")
        old = self.cells.get(place)
        after = min((p for p in self.cells if p[0] == number and p[1] > column), default=(0, 0))
        cell = self.cells[place] = self._add(self.rows[number], "c", self.cells.get(after))
        cell.setAttribute("r", _name(place))
        model = old or self.cells.get((number - 1, column) if like_above else (number, column - 1))
        if model and model.hasAttribute("s"):
            cell.setAttribute("s", model.getAttribute("s"))
        if old:
            self.rows[number].removeChild(old)
        if isinstance(value, str):
            cell.setAttribute("t", "inlineStr")
            self._fill(self._add(self._add(cell, "is"), "t"), ILLEGAL_CHARACTERS_RE.sub(" ", value))
        else:
            self._fill(self._add(cell, "v"), str(value))
        corner = max(self.rows), max(column for _, column in self.cells)
        for dimension in _named(self.document, "dimension"):
            dimension.setAttribute("ref", f"A1:{_name(corner)}")

    def _add(self, parent: Element, name: str, before: Element | None = None) -> Element:
        prefix = self.data.tagName.removesuffix("sheetData")
        element = self.document.createElementNS(self.data.namespaceURI, prefix + name)
        parent.insertBefore(element, before)
        return element

    def _fill(self, element: Element, text: str) -> None:
        del element.childNodes[:]
        element.appendChild(self.document.createTextNode(text))


def _parsed(archive: zipfile.ZipFile, path: str) -> Document:
    return parse(io.BytesIO(archive.read(path)))


def _related(archive: zipfile.ZipFile, path: str) -> Iterator[str]:
    """The sheet's tables, comments and drawings."""
    folder, name = posixpath.split(path)
    if (listing := f"{folder}/_rels/{name}.rels") in archive.namelist():
        for link in _named(_parsed(archive, listing), "Relationship"):
            target = posixpath.normpath(posixpath.join(folder, link.getAttribute("Target")))
            if (part := target.lstrip("/")).endswith(".xml") and part in archive.namelist():
                yield part


def _chain_moved_down(archive: zipfile.ZipFile, title: str, first: int) -> Document:
    """Excel lists every formula's cell here, and calls the file damaged if one isn't there."""
    sheets = _named(_parsed(archive, "xl/workbook.xml"), "sheet")
    own = {sheet.getAttribute("name"): sheet.getAttribute("sheetId") for sheet in sheets}[title]
    chain, sheet_id = _parsed(archive, _CHAIN), ""
    for entry in _named(chain, "c"):
        sheet_id = entry.getAttribute("i") or sheet_id
        row, column = area_of(entry.getAttribute("r"))[:2]
        if sheet_id == own and row >= first:
            entry.setAttribute("r", _name((row + 1, column)))
    return chain


def _stretch_lists(part: Document, new_row: int) -> bool:
    """A table or filter that ends with the last tiles takes in the new row."""
    stretched = False
    for element in (element for tag in _LISTS for element in _named(part, tag)):
        area = area_of(element.getAttribute("ref") or "A:A")
        totals = int(element.getAttribute("totalsRowCount") or 0)
        if area.bottom - totals == new_row - 1:
            if totals or _named(element, "calculatedColumnFormula"):
                raise WouldLoseError(f"the table at {_span(area)} would miss the new row")
            element.setAttribute("ref", _span(area._replace(bottom=new_row)))
            stretched = True
    return stretched


def _refuse_to_leave_behind(part: Document, first: int, last: int) -> None:
    for tag, what in _TIED.items():
        for element in _named(part, tag):
            stated = element.getAttribute("ref") or element.getAttribute("sqref")
            for area in map(area_of, (stated or _text_in(element, "sqref")).split()):
                takes_in_new_row = tag in _LISTS and area.top < first == area.bottom
                covers_all = area.top < first and area.bottom > last
                if area.bottom >= first and not (covers_all or takes_in_new_row):
                    raise WouldLoseError(f"{what} at {_span(area)} would be out of place")
    if any(int(_text_in(corner, "row")) + 1 >= first for corner in _named(part, "from")):
        raise WouldLoseError("a drawing below the tiles would be out of place")


def _named(parent: Document | Element, name: str) -> list[Element]:
    return list(parent.getElementsByTagNameNS("*", name))


def _text_in(parent: Element, name: str) -> str:
    nodes = (node for element in _named(parent, name) for node in element.childNodes)
    return "".join(node.data for node in nodes if isinstance(node, Text))


def _name(place: Place) -> str:
    return f"{get_column_letter(place[1])}{place[0]}"


def _span(area: Area) -> str:
    return re.sub(r"^(\w+):\1$", r"\1", f"{_name(area[:2])}:{_name(area[2:])}")
