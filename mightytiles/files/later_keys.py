"""The keys that came with format 2.

In an older file, such a key may be the user's own. So there it counts only if its value reads.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from mightytiles.errors import InputError
from mightytiles.tiles.notation import parse_picture
from mightytiles.values import as_switch, as_text


def _as_team(value: object) -> str:
    if not isinstance(value, str):
        raise InputError('give one team, with its name in quotes, as in team = "North".')
    return as_text(value)


# How each is read, by its kind of table.
LATER_KEYS: Mapping[str, Mapping[str, Callable[[object], object]]] = {
    "players": {"team": _as_team},
    "terrain": {
        "picture": lambda value: parse_picture(as_text(value)),
        "special": as_switch,
        "town": as_switch,
    },
}


def reads_as(kind: str, key: str, value: object) -> bool:
    with suppress(InputError, KeyError):
        LATER_KEYS[kind][key](value)
        return True
    return False
