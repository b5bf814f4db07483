"""The printing options."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from mightytiles.errors import InputError
from mightytiles.settings import Kind, Request, Switch, one_of
from mightytiles.words import quoted

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0), "a3": (841.89, 1190.55)}
LARGEST_FONT = 200 * 2**20


def _millimetres(value: Any) -> float:
    with suppress(ValueError, TypeError):
        if 5 <= float(value) <= 500:
            return float(value)
    raise InputError(f"expected a width from 5 to 500 mm, not {quoted(value)}.")


@dataclass(frozen=True)
class PrintOptions(Request):
    paper: Annotated[str, one_of(PAPERS)] = "a4"
    mono: Switch = False
    brief: Switch = False
    order: Annotated[str, one_of(["rows", "rivers"])] = "rows"
    tile_mm: Annotated[float | None, Kind(_millimetres)] = None
    show_wish: Switch = False
    font: bytes | None = None
