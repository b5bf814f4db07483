"""One row of an inventory, to and from plain values. TOML and tables share it."""

from collections.abc import Mapping
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.notation import NO_BACK, Known, parse_tile_face, tidy
from mightytiles.files.reading import Reading
from mightytiles.files.values import as_count, as_switch, as_text
from mightytiles.tiles.inventory import Stack, TileFace

STACK_KEYS = ("count", "front", "back", "owner", "note", "clips", "estimate")


def parse_back(text: str, known: Known) -> TileFace | None:
    return None if tidy(text) in NO_BACK else parse_tile_face(text, known)


def read_stack(
    reading: Reading, place: str, row: Mapping[str, Any], known: Known, clips: bool = False
) -> Stack | None:
    """None when the row has faults, each of which is noted."""

    def front(value: object) -> TileFace:
        if tidy(as_text(value)) in NO_BACK:
            raise InputError("the front is blank. Every tile has a front.")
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
    values: dict[str, Any] = {}
    for key, reader in readers.items():
        with reading.at(place):
            values[key] = reader(row.get(key, clips if key == "clips" else ""))
    return Stack(**values) if len(values) == len(readers) else None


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
