"""The choices that every way of making a map is given."""

from dataclasses import dataclass, field

from mightytiles.climate.settings import Climate
from mightytiles.tiles.face import Face


@dataclass(frozen=True)
class Recipe:
    rivers: int | None = None
    river_roll: int | None = None  # the D6 for how many; without it, none are added
    sweep: bool = False
    require: tuple[Face, ...] = ()
    climate: Climate = field(default_factory=Climate)
    band: str | None = None
