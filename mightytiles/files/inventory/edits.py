"""Add tiles to an inventory file, or take some away, and leave the rest of the file alone."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import tomlkit

from mightytiles.errors import InputError
from mightytiles.files.inventory.as_table import read_inventory_table, row_values
from mightytiles.files.inventory.as_toml import inventory_format, terrain_block
from mightytiles.files.inventory.rows import stack_values
from mightytiles.files.inventory.whole import inventory_as_written, inventory_bytes
from mightytiles.files.keys import key_of
from mightytiles.files.kinds import WORKBOOKS
from mightytiles.files.layout.raising import without_collisions
from mightytiles.files.reading import Reading
from mightytiles.files.tables.sheet import WouldLoseError
from mightytiles.files.tables.table import csv_parts, csv_rows, csv_text, guarded
from mightytiles.files.toml.text import cleaned_toml, toml_block
from mightytiles.limits import check_file_size
from mightytiles.messages import Notices, Remedy
from mightytiles.tiles.inventory import Inventory, Stack, owner_key
from mightytiles.tiles.terrain import CustomTerrain
from mightytiles.values import as_switch


class Change(NamedTuple):
    counts: Mapping[int, int]  # the new count of some rows
    new: Stack | None = None
    terrains: tuple[CustomTerrain, ...] = ()  # that the new row defines

    def applied_to(self, inventory: Inventory) -> Inventory:
        stacks = [
            replace(s, count=self.counts.get(n, s.count)) for n, s in enumerate(inventory.stacks)
        ]
        stacks += [self.new] if self.new else []
        return replace(inventory, stacks=tuple(stacks), terrains=inventory.terrains + self.terrains)


def adding(stacks: tuple[Stack, ...], stack: Stack, terrains: tuple[CustomTerrain, ...]) -> Change:
    owners = {owner_key(there.owner): there.owner for there in reversed(stacks)}
    for row in () if terrains else _rows_of(stack, stacks):
        same_owner = owner_key(stacks[row].owner) == owner_key(stack.owner)
        if same_owner and stack.note in ("", stacks[row].note):
            return Change({row: stacks[row].count + stack.count})
    clips = stack.clips or (bool(stacks) and all(there.clips for there in stacks))
    owner = owners.get(owner_key(stack.owner), stack.owner)
    return Change({}, replace(stack, owner=owner, clips=clips), terrains)


def removing(reading: Reading, stacks: tuple[Stack, ...], stack: Stack) -> Change:
    """A row that reaches 0 stays, with its comments."""
    rows = _rows_of(stack, stacks, any_tabs=any(written.by_shape for written in stack.faces))
    rows = [row for row in rows if owner_key(stack.owner) in ("", owner_key(stacks[row].owner))]
    if len({stacks[row].kind[0] for row in rows if stacks[row].count}) > 1:
        raise reading.error("", "such tiles differ in their tabs. Give the river by its edges.")
    owners = {owner_key(stacks[row].owner): stacks[row].owner for row in rows if stacks[row].count}
    if len(owners) > 1:
        names = ", ".join(owner or "no owner" for owner in sorted(owners.values()))
        rows = [row for row in rows if not stacks[row].owner]
        if sum(stacks[row].count for row in rows) < stack.count:
            ask = Remedy("set", "owner", purpose="to say whose")
            raise reading.error("", f"such tiles have several owners ({names}).", ask)
    have = sum(stacks[row].count for row in rows)
    if have < stack.count:
        whose = f" from {stack.owner}" if stack.owner else ""
        raise reading.error(
            "", f"can't remove {stack.count} of {stack.in_words()}{whose}: it has {have}."
        )
    counts, left = {}, stack.count
    for row in reversed(rows):
        if taken := min(left, stacks[row].count):
            counts[row], left = stacks[row].count - taken, left - taken
    return Change(counts)


def _rows_of(wanted: Stack, stacks: tuple[Stack, ...], any_tabs: bool = False) -> list[int]:
    """The rows of the same kind of tile, whichever side is called the front."""

    def is_alike(stack: Stack) -> bool:
        clips = stack.clips and not any_tabs
        return replace(stack, clips=clips).kind[0] == replace(wanted, clips=clips).kind[0]

    return [row for row, stack in enumerate(stacks) if is_alike(stack)]


def rewritten(reading: Reading, old: Inventory, change: Change, notices: Notices) -> bytes:
    """The file with the change and nothing else, proved by reading it back."""
    if reading.kind in ("ods", "xls"):
        raise WouldLoseError(f"{reading.kind} files can only be read")
    meant, afresh = change.applied_to(old), Reading(reading.name, reading.data)
    meant.check_limits(f"With this change, {reading.name}")
    if is_blank(reading) and reading.kind == "table":
        return inventory_bytes(meant, reading.name)
    if reading.kind == "toml":
        data = _changed_toml(reading, change, inventory_format(meant), notices)
    else:
        data = _changed_table(afresh, *change)
    check_file_size(len(data), f"With this change, {reading.name}")
    with suppress(InputError):
        read = inventory_as_written(Reading(reading.name, data))
        # Under `clips = true` for the whole file, a new row takes that on.
        with_tabs = change._replace(new=change.new and replace(change.new, clips=True))
        if read in (meant, with_tabs.applied_to(old)):
            return data
    raise WouldLoseError("it wouldn't read back as the same tiles with just this change")


def is_blank(reading: Reading) -> bool:
    return reading.kind not in WORKBOOKS and not reading.text.strip()


def _changed_toml(reading: Reading, change: Change, version: int, notices: Notices) -> bytes:
    (counts, new, terrains), text = change, cleaned_toml(reading)
    is_raised = version > reading.format
    document: Any = tomlkit.parse(without_collisions(text, notices) if is_raised else text)
    keys = {key_of(key): key for key in document}
    if is_raised:
        document[keys.get("format", "format")] = version
    rows = document.get(tiles := keys.get("tiles", "tiles"))
    for row, count in counts.items():
        rows[row][next(key for key in rows[row] if key_of(key) == "count")] = count
    values = stack_values(new) if new else {}
    if new and "clips" in keys and as_switch(document[keys["clips"]]):
        del values["clips"]
    blocks = [terrain_block(terrain) for terrain in terrains]
    if new and isinstance(rows, tomlkit.items.Array):
        rows.append({key: value for key, value in values.items() if value is not None})
    elif new:
        blocks.insert(0, toml_block(f"[[{tiles}]]", values))
    text = tomlkit.dumps(document)
    return reading.encode_like_the_original(
        "\n".join([text.rstrip("\n") + "\n", *blocks]) if blocks else text
    )


def _changed_table(
    reading: Reading,
    counts: Mapping[int, int],
    new: Stack | None,
    terrains: tuple[CustomTerrain, ...],
) -> bytes:
    sheet = read_inventory_table(reading)
    columns, header = dict(sheet.columns), sheet.header.number
    cells: dict[tuple[int, int], object] = {
        (sheet.rows[row], columns["count"] + 1): count for row, count in counts.items()
    }
    new_row = None
    if new:
        new_row = max(sheet.rows, default=header) + 1
        values = row_values(new, Inventory(terrains=terrains))
        is_one_column = key_of(sheet.header.cells[columns["front"]]) == "tile"
        if new.back and "back" not in columns and is_one_column:
            values["front"] = f"{values['front']} / {values.pop('back')}"
        for key, value in values.items():
            if key not in columns:
                widest = max(len(row.cells) for row in sheet.table.rows if row.number >= header)
                columns[key] = max(widest, max(columns.values()) + 1)
                cells[header, columns[key] + 1] = key
            cells[new_row, columns[key] + 1] = value
    if reading.kind == "xlsx":
        # openpyxl is slow to import
        from mightytiles.files.tables.xlsx_edits import changed_workbook

        return changed_workbook(reading, sheet.table.sheet, cells, new_row)
    rows: list[list[object]] = [list(row) for row in csv_rows(reading)]
    if new_row and any(str(cell).startswith("=") for row in rows[new_row - 1 :] for cell in row):
        raise WouldLoseError("a formula below the tiles would miss the new row")
    if new_row:
        rows.insert(new_row - 1, [""] * len(rows[header - 1]))
    for (row, column), value in cells.items():
        rows[row - 1] += [""] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = guarded(value)
    stated, _, separator = csv_parts(reading)
    return reading.encode_like_the_original(stated + csv_text(rows, separator))
