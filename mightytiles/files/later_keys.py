"""The keys that came with format 2.

In an older file, such a key may be the user's own. So there it counts only if its value reads.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from mightytiles.errors import InputError
from mightytiles.grid.space import parse_space, parse_tile_mm
from mightytiles.model.printing import parse_printing
from mightytiles.model.score import parse_score
from mightytiles.tiles.notation import parse_picture
from mightytiles.values import as_rows, as_switch, as_text, as_words


def _as_team(value: object) -> str:
    if not isinstance(value, str):
        raise InputError('give one team, with its name in quotes, as in team = "North".')
    return as_text(value)


def _as_wants(value: object) -> list[str]:
    """Their terrains are checked later, when the inventory is known."""
    if not isinstance(value, list | str) or not all(isinstance(text, str) for text in value):
        raise InputError('expected a list, as in wants = ["sea along west", "2 city"].')
    return as_words(value)


# How each is read, by its kind of table.
LATER_KEYS: Mapping[str, Mapping[str, Callable[[object], object]]] = {
    "": {
        "wants": _as_wants,
        "board": parse_space,
        "tile_mm": parse_tile_mm,
        "printing": parse_printing,
        "score": parse_score,
        "rounds": lambda value: as_rows(value, "rounds"),
    },
    "players": {"team": _as_team},
    "terrain": {
        "picture": lambda value: parse_picture(as_text(value)),
        "special": as_switch,
        "town": as_switch,
    },
}


# Anybody's own table could pass for these, so they never count in an older file.
ONLY_IN_NEWEST = ("score", "rounds")


def reads_as(kind: str, key: str, value: object) -> bool:
    with suppress(InputError, KeyError):
        LATER_KEYS[kind][key](value)
        return True
    return False
