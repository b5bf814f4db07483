"""The keys of a file, whether they come from TOML or from a table's header."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.later_keys import LATER_KEYS, ONLY_IN_NEWEST, reads_as
from mightytiles.files.reading import Reading
from mightytiles.limits import FORMAT, NEWEST_FORMAT
from mightytiles.values import as_table, as_whole
from mightytiles.words import did_you_mean, listed, nearest, quoted, tidy

_OTHER_NAMES = {
    "count": ("qty", "quantity", "amount", "counts"),
    "front": ("side_a", "side_1", "front_side", "front_face"),
    "back": ("side_b", "side_2", "back_side", "back_face", "reverse"),
    "note": ("notes",),
    "owner": ("owners",),
    "color": ("colour",),
    "front_color": ("front_colour",),
    "back_color": ("back_colour",),
}
# A line added at the end of a TOML file lands in its last table, where these would do nothing.
_FILE_KEYS = ("title", "rules", "allow", "shifted", "sides", "grid", "clips")
_MOST_KEYS = 200
_MEANS = {other: key for key, others in _OTHER_NAMES.items() for other in others}


def key_of(text: str) -> str:
    key = re.sub("[- ]", "_", tidy(text).strip(":.* "))
    return _MEANS.get(key, key)


def slip_for(key: str, known: Collection[str]) -> str | None:
    """The known key that an unknown one nearly is."""
    match = nearest(key, [*known, *(other for other, means in _MEANS.items() if means in known)])
    return _MEANS.get(match, match) if match else None


def known_keys(
    reading: Reading, place: str, table: object, known: Collection[str], kind: str | None = None
) -> dict[str, Any]:
    """The table under its proper keys. A near miss is a fault; only `my_` keys go unremarked.

    With the `kind` of table, its later keys are among them, already read.
    """
    later = LATER_KEYS.get(kind, {}) if kind is not None else {}
    values: dict[str, Any] = {}
    if len(as_table(table)) > _MOST_KEYS:
        raise reading.error(place, f"this has over {_MOST_KEYS} keys, so it is no file of ours.")
    counted = later_keys_in(kind, as_table(table)) if kind is not None else []
    for written, value in as_table(table).items():
        key = key_of(written)
        if key in later and (written in counted or reading.format >= NEWEST_FORMAT):
            if key in values:
                reading.fault(place, f"{key} is given twice.")
            with reading.at(place or key):
                values[key] = later[key](value)
        elif key in values and key not in later:
            reading.fault(place, f"{key} is given twice.")
        elif key in known:
            values[key] = value
        elif key.startswith("my_"):
            continue
        elif place and key in _FILE_KEYS:
            reading.fault(place, f"{key} must come above the file's first […] line.")
        elif meant := slip_for(key, known):
            own = f"If it is your own, call it {quoted('my_' + written)}."
            reading.fault(
                place, f"the key {quoted(written)} is unknown. Did you mean {meant}? {own}"
            )
        else:
            reading.notice(place, _why_unused(written, value, later))
    return values


def later_keys_in(kind: str, table: Mapping[str, object]) -> list[str]:
    """Those that count, as they are written."""
    found: dict[str, str] = {}
    stated = (value for written, value in table.items() if not kind and key_of(written) == "format")
    is_newest = any(as_whole(value) >= NEWEST_FORMAT for value in stated)
    for written, value in table.items():
        if (is_newest or key_of(written) not in ONLY_IN_NEWEST) and reads_as(
            kind, key_of(written), value
        ):
            found.setdefault(key_of(written), written)
    return list(found.values())


def _why_unused(
    written: str, value: object, later: Mapping[str, Callable[[object], object]]
) -> str:
    try:
        later.get(key_of(written), str)(value)
    except InputError as error:
        return f"the key {quoted(written)} is kept as your own, and has no effect: {error}"
    if (key := key_of(written)) in ONLY_IN_NEWEST and key in later:
        return f"the key {quoted(written)} is kept as your own. It counts only with format = 2."
    hint = did_you_mean(key_of(written), later.keys() - {key_of(written)})
    return f"the key {quoted(written)} is unknown, so it has no effect.{hint}"


def check_format(reading: Reading, document: Mapping[str, Any]) -> None:
    """Runs first: a newer file's other keys may mean anything."""
    newest = FORMAT if "hexes" in map(key_of, document) else NEWEST_FORMAT
    for key, value in document.items():
        if key_of(key) == "format":
            with reading.at("format"):
                if (version := as_whole(value, least=1)) > newest:
                    raise InputError(
                        f"the file is in format {version}, and this mightytiles knows only "
                        f"format {listed(map(str, range(1, newest + 1)))}. Upgrade mightytiles "
                        "to open it."
                    )
                reading.format = version
    reading.finish()
