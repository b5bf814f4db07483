"""One row of an inventory, to and from plain values. TOML and tables share it."""

import re
from collections.abc import Mapping
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.reading import Reading
from mightytiles.files.toml.text import toml_key
from mightytiles.tiles.inventory import Stack, WrittenFace
from mightytiles.tiles.notation import (
    NO_BACK,
    Known,
    UnknownTerrainError,
    front_and_back,
    parse_tile_face,
)
from mightytiles.values import as_count, as_switch, as_text
from mightytiles.words import tidy

STACK_KEYS = ("count", "front", "back", "owner", "note", "clips", "estimate")
_ONE_SIDED = re.compile(r"(?i)\s*\(?(one|single)[- ]sided\)?$")


def not_an_inventory(reading: Reading, what: str) -> InputError:
    return reading.error("", f"this is {what}, but an inventory (a list of tiles) belongs here.")


def parse_back(text: str, known: Known) -> WrittenFace | None:
    is_none = tidy(text) not in known and tidy(_ONE_SIDED.sub("", text)) in NO_BACK
    return None if is_none else parse_tile_face(text, known)


def in_columns(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row whose front says more, as a sheet's "river bend / woods" does, with each part apart."""
    values, front = dict(row), row.get("front")
    if isinstance(front, str) and tidy(str(row.get("back", ""))) in NO_BACK:
        values["front"], values["back"] = front_and_back(re.sub(r"(?i)\(one.sided\)$", "", front))
    if any("tab west" in str(values.get(side)).lower() for side in ("front", "back")):
        values.setdefault("clips", True)
    return values


def read_stack(
    reading: Reading, place: str, row: Mapping[str, Any], known: Known, clips: bool = False
) -> Stack | None:
    """None when the row has faults, each of which is noted."""

    def front(value: object) -> WrittenFace:
        if tidy(as_text(value)) in NO_BACK:
            raise InputError("the front is blank. Every tile has a front.")
        if tidy(as_text(value)).endswith("sided)"):
            raise InputError("the front says that the tile is one-sided, but it has a back.")
        return parse_tile_face(as_text(value), known)

    readers = {
        "count": as_count,
        "front": front,
        "back": lambda value: parse_back(as_text(value), known),
        "owner": as_text,
        "note": as_text,
        "clips": as_switch,
        "estimate": as_switch,
    }
    row, values = in_columns(row), dict[str, Any]()
    for key, reader in readers.items():
        with reading.at(place):
            try:
                values[key] = reader(row.get(key, clips if key == "clips" else ""))
            except UnknownTerrainError as error:
                raise InputError(error.saying(_how_to_define(reading, error.word))) from None
    return Stack(**values) if len(values) == len(readers) else None


def _how_to_define(reading: Reading, word: str) -> str:
    if reading.kind == "toml":
        return (
            f'add the lines [terrain.{toml_key(word[:40])}] and like = "wilderness", or its class'
        )
    return (
        "add a column front_like (back_like for a back), and give its class there in one row, "
        "such as wilderness"
    )


def stack_values(stack: Stack) -> dict[str, object]:
    """None stands for a key at its default."""
    return {
        "count": stack.count,
        "front": str(stack.front),
        "back": str(stack.back) if stack.back else None,
        "owner": stack.owner or None,
        "note": stack.note or None,
        "clips": stack.clips or None,
        "estimate": stack.estimate or None,
    }
