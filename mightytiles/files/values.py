"""Keys, counts, switches and colours, whether they come from TOML or from a table."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from mightytiles.errors import InputError
from mightytiles.files.notation import tidy
from mightytiles.files.reading import Reading
from mightytiles.layout import PLAYER_COLORS
from mightytiles.limits import FORMAT, MAX_TILES
from mightytiles.words import did_you_mean, listed, nearest, quoted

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
    reading: Reading, place: str, table: object, known: Collection[str]
) -> dict[str, Any]:
    """The table under its proper keys. A near miss is a fault; only `my_` keys go unremarked."""
    values: dict[str, Any] = {}
    if len(as_table(table)) > _MOST_KEYS:
        raise reading.error(place, f"this has over {_MOST_KEYS} keys, so it is no file of ours.")
    for written, value in as_table(table).items():
        key = key_of(written)
        if key in values:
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
            reading.notice(place, f"the key {quoted(written)} is unknown, so it has no effect.")
    return values


def check_format(reading: Reading, document: Mapping[str, Any]) -> None:
    """Runs first: a newer file's other keys may mean anything."""
    for key, value in document.items():
        if key_of(key) == "format":
            with reading.at("format"):
                if (version := as_whole(value, least=1)) > FORMAT:
                    raise InputError(
                        f"the file is in format {version}, and this mightytiles knows only "
                        f"format {FORMAT}. Upgrade mightytiles to open it."
                    )
    reading.finish()


def as_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected a table of keys, not {quoted(value)}.")
    return value


def as_rows(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"write each entry under its own [[{name}]], with double brackets.")
    return value


def as_text(value: object) -> str:
    if isinstance(value, dict | list):
        raise InputError(f"expected text in quotes, not {quoted(value)}.")
    return unicodedata.normalize("NFC", str(value)).strip()


def as_words(value: object) -> list[str]:
    return [as_text(item) for item in (value if isinstance(value, list) else [value])]


def as_choice(value: object, choices: Collection[str]) -> str:
    word = tidy(as_text(value))
    if word not in choices:
        hint = did_you_mean(word, choices)
        raise InputError(f"{quoted(value)} is not one of {listed(choices, 'and')}.{hint}")
    return word


def as_whole(value: object, least: int | None = None) -> int:
    match = re.fullmatch(r"([-+]?[0-9]{1,30})(?:[.,]0{1,2})?", tidy(as_text(value)))
    if not match or (least is not None and int(match[1]) < least):
        floor = "" if least is None else f" of {least} or more"
        raise InputError(f"expected a whole number{floor}, not {quoted(value)}.")
    return int(match[1])


def as_count(value: object) -> int:
    """
    >>> [as_count(text) for text in ("6", 6.0, "6x", "× 6", '"6"', "6,00")]
    [6, 6, 6, 6, 6, 6]
    """
    text = tidy(as_text(value)).strip("\"'“” ")
    digits = re.sub(r"^[x×] ?| ?([x×]|tiles?)$", "", text, count=1)
    if not text:
        raise InputError("the count is blank. Write how many you have, or 0.")
    if re.fullmatch(r"[0-9]{1,3}([., ][0-9]{3})+", digits):
        raise InputError(f"the count {quoted(value)} could be read two ways. Write digits only.")
    if re.fullmatch(r"[0-9][.,]?[0-9]{0,9}e\+?[0-9]{1,2}", digits):  # a spreadsheet's 2E+01
        digits = f"{Decimal(digits.replace(',', '.')):f}"
    if re.fullmatch(r"-[0-9.,]+", digits):
        raise InputError(f"the count {quoted(value)} is negative.")
    if not re.fullmatch(r"\+?[0-9]+([.,]0+)?", digits):
        raise InputError(f"the count {quoted(value)} is not a whole number.")
    whole = re.split("[.,]", digits)[0].lstrip("+0") or "0"
    if len(whole) > 12 or int(whole) > MAX_TILES:
        raise InputError(f"the count is over the limit of {MAX_TILES:,} tiles in an inventory.")
    return int(whole)


def as_switch(value: object) -> bool:
    word = tidy(as_text(value))
    if word in ("true", "yes", "y", "1", "x"):
        return True
    if word in ("false", "no", "n", "0", "", "-"):
        return False
    raise InputError(f"expected yes or no (true or false), not {quoted(value)}.")


def as_color(value: object) -> str:
    word = tidy(as_text(value))
    if match := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (match[1] or "".join(2 * digit for digit in match[2]))
    if word.title() in PLAYER_COLORS:
        return PLAYER_COLORS[word.title()]
    raise InputError(f'{quoted(value)} is not a colour. Write it as in "#b8a890".')
