"""Inventories in TOML, on their own or inside a layout."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.inventory.rows import STACK_KEYS, read_stack, stack_values
from mightytiles.files.keys import known_keys
from mightytiles.files.reading import Reading
from mightytiles.files.toml.text import toml_block, toml_key
from mightytiles.limits import FORMAT, NEWEST_FORMAT
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.tiles.notation import (
    Known,
    parse_class,
    parse_custom_name,
    parse_picture,
    parse_terrain,
)
from mightytiles.tiles.terrain import KNOWN, READY_MADE, CustomTerrain, DiceTable
from mightytiles.values import as_color, as_rows, as_switch, as_table, as_text, as_whole
from mightytiles.words import listed, quoted, tidy

INVENTORY_KEYS = ("format", "name", "clips", "tiles", "terrain", "dice")
TERRAIN_KEYS = ("like", "color", "modifier")

_GUIDE = """\
# A tile inventory for mightytiles. Each [[tiles]] block is one stack of like tiles.
#   count     how many you have
#   front     a terrain (farmland, woods, plains, swamp, mountain) or a river
#             (straight, bend, hairpin, fork, or its edges, such as river:W-SE),
#             perhaps with a road or a coast (plains+road:E-W, plains+coast:W)
#   back      the other side; leave it out for a one-sided tile
#   estimate  marks a guess: delete the line once you have counted the real tiles
"""


def inventory_from(reading: Reading, values: Mapping[str, Any]) -> Inventory:
    """`values` are the file's keys. Rows are kept as they are, since `picks` numbers them."""
    terrains, stacks, dice, name, clips = [], [], None, "", False
    with reading.at("name"):
        name = as_text(values.get("name", ""))
    with reading.at("clips"):
        clips = as_switch(values.get("clips", False))
    known, defined = dict(KNOWN), set[str]()
    with reading.at("[terrain]"):
        for written, table in as_table(values.get("terrain", {})).items():
            place = f"[terrain.{toml_key(written)}]"
            with reading.at(place):
                if (terrain := parse_custom_name(written)) in defined:
                    raise InputError("this terrain is defined twice.")
                defined.add(terrain)
                known[terrain] = "wilderness"  # so that a fault here isn't repeated at each use
                keys = known_keys(reading, place, table, TERRAIN_KEYS, "terrain")
                terrains.append(custom_terrain(terrain, keys))
                known[terrain] = terrains[-1].like
    with reading.at("tiles"):
        rows = as_rows(values.get("tiles", []), "tiles")
        lines = _lines_of_rows(reading.text)
        for number, row in enumerate(rows, start=1):
            line = f" (line {lines[number - 1]})" if len(lines) == len(rows) else ""
            with reading.at(place := f"[[tiles]] row {number}{line}"):
                keys = known_keys(reading, place, row, STACK_KEYS)
                if stack := read_stack(reading, place, keys, known, clips):
                    stacks.append(stack)
    if "dice" in values:
        with reading.at("[dice]"):
            dice = _dice_table(as_table(values["dice"]), known)
    return Inventory(tuple(stacks), tuple(terrains), dice, name)


def custom_terrain(name: str, values: Mapping[str, Any]) -> CustomTerrain:
    if "like" not in values:
        raise InputError(f'say which class {name} is like, as in like = "wilderness".')
    return CustomTerrain(
        name,
        parse_class(as_text(values["like"])),
        as_color(values["color"]) if "color" in values else None,
        as_whole(values["modifier"]) if "modifier" in values else None,
        parse_picture(as_text(values["picture"])) if "picture" in values else None,
        as_switch(values.get("special", False)),
        as_switch(values.get("town", False)),
    )


def inventory_blocks(inventory: Inventory) -> list[str]:
    blocks = [toml_block("[[tiles]]", stack_values(stack)) for stack in inventory.stacks]
    blocks += map(terrain_block, inventory.terrains)
    if table := inventory.dice:
        starts = [n for n in range(11) if not n or table[n] != table[n - 1]]
        spans = zip(starts, [*starts[1:], 11], strict=True)
        rows = {f"{a + 2}-{b + 1}" if b > a + 1 else f"{a + 2}": table[a] for a, b in spans}
        blocks.append(toml_block("[dice]", rows))
    return blocks


def terrain_values(terrain: CustomTerrain) -> dict[str, object]:
    """None stands for a key at its default."""
    values = {key: None if value is False else value for key, value in vars(terrain).items()}
    return {key: value for key, value in values.items() if key != "name"}


def terrain_block(terrain: CustomTerrain) -> str:
    return toml_block(f"[terrain.{toml_key(terrain.name)}]", terrain_values(terrain))


def inventory_format(inventory: Inventory, more_faces: Iterable[Face] = ()) -> int:
    """The lowest that holds it, so that an older program refuses what it would half read."""
    faces = {*more_faces, *(side.face for stack in inventory.stacks for side in stack.faces)}
    names = {face.terrain for face in faces}.union(inventory.dice or ())
    is_new = (
        any(face.seams for face in faces)
        or any(name in READY_MADE and name not in inventory.custom for name in names)
        or any(terrain.picture or terrain.special or terrain.town for terrain in inventory.terrains)
    )
    return NEWEST_FORMAT if is_new else FORMAT


def inventory_toml(inventory: Inventory) -> str:
    top = toml_block("", {"format": inventory_format(inventory), "name": inventory.name or None})
    return "\n".join([_GUIDE + top, *inventory_blocks(inventory)])


def _lines_of_rows(text: str) -> list[int]:
    lines = enumerate(text.split("\n"), start=1)
    return [number for number, line in lines if re.match(r"(?i)\s*\[\[\s*tiles\s*\]\]", line)]


def _dice_table(rows: Mapping[str, Any], known: Known) -> DiceTable:
    table: dict[int, str] = {}
    for written, value in rows.items():
        span = re.fullmatch(r"([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?", tidy(written))
        if not span or not 2 <= int(span[1]) <= int(span[2] or span[1]) <= 12:
            raise InputError(
                f'{quoted(written)} is not a total from 2 to 12, or a range like "4-6".'
            )
        terrain = parse_terrain(tidy(as_text(value)), known)
        if known[terrain] == "river":
            raise InputError(f"{terrain} can't be rolled: rivers are laid before the fill.")
        for total in range(int(span[1]), int(span[2] or span[1]) + 1):
            if total in table:
                raise InputError(f"the total {total} is covered twice.")
            table[total] = terrain
    if missing := [str(total) for total in range(2, 13) if total not in table]:
        raise InputError(
            f"the table must cover 2 to 12, but nothing is given for {listed(missing)}."
        )
    return tuple(table[total] for total in range(2, 13))
