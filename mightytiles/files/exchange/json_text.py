"""JSON, within limits, and with only the values that TOML has too."""

import json
from typing import Any

from mightytiles.errors import InputError
from mightytiles.limits import MAX_ELEMENTS
from mightytiles.words import savable

_DEEPEST = 40


def parse_json(text: str) -> Any:
    """A key whose value is null is left out."""
    if text.count("[") + text.count("{") > MAX_ELEMENTS:
        raise InputError(f"this is over the limit of {MAX_ELEMENTS:,} lists and objects.")
    try:
        return _plain(json.loads(text), _DEEPEST)
    except RecursionError:
        raise InputError(f"this is over the limit of {_DEEPEST} levels of nesting.") from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}."
        ) from None
    except ValueError:
        raise InputError("a number in it has thousands of digits.") from None


def _plain(value: Any, levels: int) -> Any:
    if not levels:
        raise RecursionError
    if isinstance(value, dict):
        return {savable(k): _plain(v, levels - 1) for k, v in value.items() if v is not None}
    if isinstance(value, list):
        return [_plain("" if item is None else item, levels - 1) for item in value]
    return savable(value) if isinstance(value, str) else value
