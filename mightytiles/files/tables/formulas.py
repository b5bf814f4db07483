"""What changing some cells would do to a workbook's formulas.

A plain sum is brought up to date. Any other formula must come through untouched, since there is
nothing here to calculate it with.
"""

import re
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from defusedxml.ElementTree import fromstring
from openpyxl.formula.tokenizer import Token, Tokenizer
from openpyxl.formula.translate import Translator

from mightytiles.files.tables.sheet import Area, WouldLoseError
from mightytiles.files.tables.xlsx import area_of

_SUM = re.compile(r"(?i)(SUM\(\$?[A-Z]+\$?\d+:\$?[A-Z]+\$?)(\d+)\)")
_RULES = {"dataValidation": "a drop-down list or rule", "cfRule": "a conditional format"}
_EVERYWHERE = area_of("A:XFD")


class Formula(NamedTuple):
    what: str
    text: str
    reads: tuple[Area, ...]  # on the sheet that is being changed
    place: tuple[int, int] | None = None  # if it stands on that sheet
    is_alone: bool = False  # it shares its text with no other cell


def formulas_in(
    archive: zipfile.ZipFile, paths: Mapping[str, str], title: str, own_parts: Collection[str]
) -> Iterator[Formula]:
    """Those of every cell, chart, rule and named range."""
    names: dict[str, list[Area]] = {}

    def reads(text: str | None, sheet: str = "") -> tuple[Area, ...]:
        return tuple(_areas_read(text or "", sheet, title, names))

    for path in archive.namelist():
        if re.fullmatch(r"xl/tables/[^/]*\.xml", path):
            table = fromstring(archive.read(path))
            area = area_of(table.get("ref", ""))
            names[table.get("displayName", "").casefold()] = [area] if path in own_parts else []
    for named in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}definedName"):
        name, areas = named.get("name", ""), reads(named.text)
        names.setdefault(name.casefold(), []).extend(areas)
        if "Print_Area" in name or not name.startswith("_xlnm"):
            what = "the print area" if name.startswith("_xlnm") else f"the range called {name}"
            yield Formula(what, "", areas)
    for sheet, path in paths.items():
        root, shared = fromstring(archive.read(path)), dict[str | None, Translator]()
        for kind, what in _RULES.items():
            for rule in root.iterfind(f".//{{*}}{kind}//*"):
                if re.search(r"}(formula[12]?|f)$", rule.tag):
                    yield Formula(f"{what} on {sheet}", "", reads(rule.text, sheet))
        for cell in root.iterfind(".//{*}c[{*}f]"):
            [formula], name = cell.findall("{*}f"), cell.get("r", "")
            text = formula.text or ""
            if formula.get("t") == "shared":
                first = shared.setdefault(formula.get("si"), Translator(f"={text}", name))
                text = first.translate_formula(name)[1:]
            yield Formula(
                f"the formula in {name}" + (f" of {sheet}" if sheet != title else ""),
                text,
                reads(text, sheet),
                area_of(name)[:2] if sheet == title else None,
                formula.get("t") in (None, "normal"),
            )
    for path in archive.namelist():
        if re.fullmatch(r"xl/charts/chart[^/]*\.xml", path):
            for formula in fromstring(archive.read(path)).iterfind(".//{*}f"):
                yield Formula("a chart", formula.text or "", reads(formula.text))


def new_sums(
    formulas: Sequence[Formula],
    cells: Mapping[tuple[int, int], object],
    olds: Mapping[tuple[int, int], float],
    new_row: int | None,
    moving: int | None,
) -> dict[Formula, tuple[str, float]]:
    """Each sum that changes, with its text and what its result gains.

    `olds` are the cells' numbers before. The rows from `moving` go one down.
    """
    sums = {}
    for formula in formulas:
        is_moved = bool(moving and formula.place and formula.place[0] >= moving)
        plain = _SUM.fullmatch(formula.text) if formula.place and formula.is_alone else None
        misses_row = any(_needs_stretching(area, new_row, moving) for area in formula.reads)
        if plain and is_moved:  # a total below a single row of tiles
            misses_row |= formula.reads[0].bottom + 1 == new_row
        is_stale = bool(formula.text) and any(a.holds(*c) for a in formula.reads for c in cells)
        is_stale |= is_moved and (not formula.is_alone or "ROW(" in formula.text.upper())
        if not (misses_row or is_stale):
            continue
        if not plain or (moving and formula.reads[0].top >= moving):
            fate = "miss the new row" if misses_row else "be out of date"
            raise WouldLoseError(f"{formula.what} would {fate}")
        area = formula.reads[0]._replace(bottom=formula.reads[0].bottom + misses_row)
        gain = sum(
            (value if isinstance(value, int) else 0) - olds.get(cell, 0)
            for cell, value in cells.items()
            if area.holds(*cell)
        )
        sums[formula] = f"{plain[1]}{area.bottom})", gain
    places = [formula.place for formula, (_, gain) in sums.items() if formula.place and gain]
    for formula in formulas:
        if formula.text and any(area.holds(*place) for area in formula.reads for place in places):
            raise WouldLoseError(f"{formula.what} would be out of date")
    return sums


def _needs_stretching(area: Area, new_row: int | None, moving: int | None) -> bool:
    """Whether it runs down to the last tiles, or names a row that moves."""
    ends_with_the_tiles = area.top < area.bottom and area.bottom + 1 == new_row
    return ends_with_the_tiles or bool(moving and moving <= area.bottom < _EVERYWHERE.bottom)


def _areas_read(
    text: str, own_sheet: str, title: str, names: Mapping[str, list[Area]]
) -> Iterator[Area]:
    if re.search(r"(?i)\b(INDIRECT|OFFSET)\(", text):
        yield _EVERYWHERE
    for token in Tokenizer(f"={text}").items:
        if token.subtype == Token.RANGE:
            sheet, _, reference = token.value.rpartition("!")
            sheet = sheet.strip("'").replace("''", "'") or own_sheet
            if not re.fullmatch(r"[$A-Z]{1,5}\d+(:[$A-Z]{1,5}\d+)?|[$A-Z]+:[$A-Z]+", reference):
                # A name, or a table's column.
                yield from names.get(reference.partition("[")[0].casefold(), [_EVERYWHERE])
            elif sheet.casefold() == title.casefold() or ":" in sheet:
                yield area_of(reference)
