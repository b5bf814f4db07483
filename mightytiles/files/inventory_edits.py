"""Add tiles to an inventory file, or take some away, and leave the rest of the file alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import tomlkit

from mightytiles.errors import InputError
from mightytiles.files.inventories import inventory_as_written
from mightytiles.files.inventory_table import read_inventory_table, row_values
from mightytiles.files.reading import Reading
from mightytiles.files.stack_rows import stack_values
from mightytiles.files.tables import csv_parts, csv_rows, csv_text, guarded
from mightytiles.files.toml_text import cleaned_toml, toml_block
from mightytiles.files.values import as_switch, key_of
from mightytiles.tiles.inventory import Inventory, Stack


def with_tiles_added(reading: Reading, stack: Stack) -> bytes:
    stacks = inventory_as_written(reading).stacks
    for row in _rows_of(stack, stacks):
        if stacks[row].owner == stack.owner and stack.note in ("", stacks[row].note):
            return _rewritten(reading, {row: stacks[row].count + stack.count}, None)
    return _rewritten(reading, {}, stack)


def with_tiles_removed(reading: Reading, stack: Stack) -> bytes:
    """A row that reaches 0 stays, with its comments."""
    stacks = inventory_as_written(reading).stacks
    rows = _rows_of(stack, stacks, any_tabs=any(side.by_shape for side in stack.sides))
    rows = [row for row in rows if stack.owner in ("", stacks[row].owner)]
    if len({stacks[row].kind[0] for row in rows if stacks[row].count}) > 1:
        raise reading.error("", "such tiles differ in their tabs. Give the river by its edges.")
    owners = sorted({stacks[row].owner for row in rows if stacks[row].count})
    if len(owners) > 1:
        names = ", ".join(owner or "no owner" for owner in owners)
        rows = [row for row in rows if not stacks[row].owner]
        if not rows:
            raise reading.error(
                "", f"such tiles have several owners ({names}). Say whose with --owner."
            )
    have = sum(stacks[row].count for row in rows)
    if have < stack.count:
        raise reading.error("", f"can't remove {stack.count} of {stack.in_words()}: it has {have}.")
    counts, left = {}, stack.count
    for row in reversed(rows):
        if taken := min(left, stacks[row].count):
            counts[row], left = stacks[row].count - taken, left - taken
    return _rewritten(reading, counts, None)


def _rows_of(wanted: Stack, stacks: tuple[Stack, ...], any_tabs: bool = False) -> list[int]:
    """The rows of the same kind of tile, whichever side is called the front."""

    def is_alike(stack: Stack) -> bool:
        clips = stack.clips and not any_tabs
        return replace(stack, clips=clips).kind[0] == replace(wanted, clips=clips).kind[0]

    return [row for row, stack in enumerate(stacks) if is_alike(stack)]


def _rewritten(reading: Reading, counts: Mapping[int, int], new: Stack | None) -> bytes:
    change = _changed_toml if reading.kind == "toml" else _changed_table
    data = change(Reading(reading.name, reading.data), counts, new)
    try:
        inventory_as_written(Reading(reading.name, data))
    except InputError as error:
        raise InputError(
            f"The change was not made, as the file would then be wrong:\n{error}"
        ) from None
    return data


def _changed_toml(reading: Reading, counts: Mapping[int, int], new: Stack | None) -> bytes:
    document: Any = tomlkit.parse(cleaned_toml(reading))
    keys = {key_of(key): key for key in document}
    rows = document[keys["tiles"]] if "tiles" in keys else None
    for row, count in counts.items():
        assert rows is not None
        rows[row][next(key for key in rows[row] if key_of(key) == "count")] = count
    text = tomlkit.dumps(document)
    if new:
        values = stack_values(new)
        if "clips" in keys and as_switch(document[keys["clips"]]):
            del values["clips"]
        if isinstance(rows, tomlkit.items.Array):
            rows.append({key: value for key, value in values.items() if value is not None})
            text = tomlkit.dumps(document)
        else:
            text = (
                text.rstrip("\n") + "\n\n" + toml_block(f"[[{keys.get('tiles', 'tiles')}]]", values)
            )
    return reading.encode_like_the_original(text)


def _changed_table(reading: Reading, counts: Mapping[int, int], new: Stack | None) -> bytes:
    sheet = read_inventory_table(reading)
    columns, header = dict(sheet.columns), sheet.header.number
    cells: dict[tuple[int, int], object] = {
        (sheet.rows[row], columns["count"] + 1): count for row, count in counts.items()
    }
    new_row = None
    if new:
        new_row = max(sheet.rows, default=header) + 1
        clips = bool(sheet.rows) and all(stack.clips for stack in sheet.inventory.stacks)
        for key, value in row_values(replace(new, clips=clips), Inventory()).items():
            if key not in columns:
                widest = max(len(row.cells) for row in sheet.table.rows if row.number >= header)
                columns[key] = max(widest, max(columns.values()) + 1)
                cells[header, columns[key] + 1] = key
            cells[new_row, columns[key] + 1] = value
    if reading.kind == "xlsx":
        from mightytiles.files.workbooks import changed_workbook  # openpyxl is slow to import

        return changed_workbook(reading, sheet.table.sheet, cells, new_row)
    rows: list[list[object]] = [list(row) for row in csv_rows(reading)]
    if new_row:
        rows.insert(new_row - 1, [""] * len(rows[header - 1]))
    for (row, column), value in cells.items():
        rows[row - 1] += [""] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = guarded(value)
    stated, _, separator = csv_parts(reading)
    return reading.encode_like_the_original(stated + csv_text(rows, separator))
