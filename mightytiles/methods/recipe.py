"""The choices that every way of making a map is given."""

from dataclasses import dataclass, field

from mightytiles.tiles.face import Face
from mightytiles.world.settings import Climate


@dataclass(frozen=True)
class Recipe:
    rivers: int | None = None
    most_rolled_rivers: int | None = None
    sweep: bool = False
    require: tuple[Face, ...] = ()
    climate: Climate = field(default_factory=Climate)
    band: str | None = None
