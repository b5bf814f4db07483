"""What the player can choose about a world."""

from dataclasses import dataclass, fields

from mightytiles.errors import InputError
from mightytiles.words import listed, quoted

CHOICES = {
    "land": ("small", "normal", "large"),
    "temperature": ("cool", "temperate", "warm"),
    "climate": ("arid", "normal", "wet"),
    "age": ("young", "normal", "old"),
    "coast": ("round", "thin"),
}
# The latitudes of a table's first and last rows: 0 is the north pole and 49 the south.
BANDS = {
    "north": (0, 18),
    "temperate": (7, 19),
    "equator": (18, 32),
    "south": (31, 49),
    "all": (0, 49),
}
USUAL_BAND = (8, 42)


@dataclass(frozen=True)
class Climate:
    land: str = "normal"
    temperature: str = "temperate"
    climate: str = "normal"
    age: str = "normal"
    coast: str = "round"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"{name} is {quoted(value)}; use {listed(choices, 'or')}.")

    def level(self, setting: str) -> int:
        """0, 1 or 2."""
        return CHOICES[setting].index(getattr(self, setting))

    def chosen(self) -> dict[str, str]:
        """The settings that aren't at their default."""
        values = {field: getattr(self, field.name) for field in fields(self)}
        return {field.name: value for field, value in values.items() if value != field.default}
