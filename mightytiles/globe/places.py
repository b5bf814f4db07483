"""Roll places on a globe, perhaps until one has a given terrain."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mightytiles.errors import ImpossibleError, InputError
from mightytiles.globe.address import LEVELS, Address
from mightytiles.globe.detail import PATCHES, Explorer, Hex
from mightytiles.globe.figure import ROLLED
from mightytiles.globe.rolling import Roller
from mightytiles.messages import Remedy, named
from mightytiles.tiles.terrain import BUILT_IN

# A rare terrain could take millions of tries. After these, a hex that holds some is kept.
_FRESH_STARTS = 30


@dataclass(frozen=True)
class Place:
    address: str
    terrain: str | None  # a triangle has none
    has_river: bool
    rolls: tuple[int, ...]
    told: tuple[str, ...]


class PlaceFinder:
    def __init__(
        self, explorer: Explorer, level: int, within: Address | None, terrain: str | None
    ) -> None:
        self.explorer, self.level, self.within, self.terrain = explorer, level, within, terrain
        if within and within.level >= level:
            cause = f"{within} is a {LEVELS[within.level]} address, so expected a "
            raise InputError(cause + named("level") + " below that.")
        if terrain and not level:
            raise InputError(
                "A triangle has no one terrain.", Remedy("set", "level", "world", "or below")
            )
        # No world hex is called wilderness or farmland, so those names mean their classes.
        by_class = terrain in ("wilderness", "farmland")
        self.wanted = {t for t, kind in BUILT_IN.items() if terrain == (kind if by_class else t)}
        if terrain and not any(map(self._has_it, self._tops())):
            where = f"within {within}" if within else "on this globe"
            raise ImpossibleError(
                f"No {LEVELS[level]} hex that the dice can pick {where} is {terrain}."
            )

    def roll(self, roller: Roller) -> Place:
        roller = replace(roller, rolls=[], told=[])
        start, misses, kept = self.within, 0, 0  # `kept` lines of what is told lead to the start
        while True:
            address = roller.one_level_down(start, self.level)
            while address.level < self.level and (not address.level or self._may_have_it(address)):
                if misses >= _FRESH_STARTS and address.level and self._has_it(address):
                    start, kept = address, len(roller.told)
                address = roller.one_level_down(address, self.level)
            found, edges = self.explorer.hex_at(address).face[:2] if address.level else (None, 0)
            if not address.level or self._may_have_it(address):
                if misses:
                    roller.told.insert(0, f"It took {misses + 1} tries to find {self.terrain}:")
                return Place(
                    str(address), found, bool(edges), tuple(roller.rolls), tuple(roller.told)
                )
            misses += 1
            del roller.told[kept:]

    def _tops(self) -> Iterable[Address]:
        if self.within and self.within.weights:
            return [self.within]
        shape = self.explorer.globe.shape
        return (
            Address(*shape.canonical(seen))
            for seen in shape.number
            if not seen.is_pent and (not self.within or seen.triangle == self.within.triangle)
        )

    def _has_it(self, address: Address) -> bool:
        return self._may_have_it(address) and (
            address.level == self.level or any(self._has_it(address.inner(n)) for n in ROLLED)
        )

    def _may_have_it(self, address: Address) -> bool:
        """Exact at the level wanted. Above it, False only when nothing inside can match."""
        if not self.terrain:
            return True
        here: Hex = self.explorer.hex_at(address)
        if self.terrain == "river":
            return bool(here.face.edges)
        possible = {here.face.terrain}
        for step in range(self.level - address.level):
            possible.update(*(PATCHES.get(terrain, ()) for terrain in list(possible)))
            if not step:
                possible.update(here.beside, ["hills"] if here.face.edges else [])
        return bool(possible & self.wanted)
