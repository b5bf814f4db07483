"""The printing options."""

from dataclasses import dataclass
from typing import Annotated

from mightytiles.grid.table import TileMm
from mightytiles.settings import Request, Switch, one_of

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0), "a3": (841.89, 1190.55)}
LARGEST_FONT = 200 * 2**20


@dataclass(frozen=True)
class PrintOptions(Request):
    paper: Annotated[str, one_of(PAPERS)] = "a4"
    mono: Switch = False
    brief: Switch = False
    order: Annotated[str, one_of(["rows", "rivers"])] = "rows"
    tile_mm: TileMm = None
    show_wish: Switch = False
    font: bytes | None = None
