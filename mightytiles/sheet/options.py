"""The printing options."""

from dataclasses import dataclass

from mightytiles.errors import InputError
from mightytiles.words import listed, quoted

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0), "a3": (841.89, 1190.55)}
ORDERS = ("rows", "rivers")


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    mono: bool = False
    brief: bool = False
    order: str = "rows"
    tile_mm: float | None = None
    font: bytes | None = None
    show_wish: bool = False

    def __post_init__(self) -> None:
        for name, choices in (("paper", PAPERS), ("order", ORDERS)):
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"{name} is {quoted(value)}; use {listed(choices, 'or')}.")
        if self.tile_mm is not None and not 5 <= self.tile_mm <= 500:
            raise InputError(f"A tile of {self.tile_mm} mm is unlikely; use 5 to 500.")
