"""The dice that pick a place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from mightytiles.chance import Dice
from mightytiles.errors import InputError
from mightytiles.globe.address import LEVELS, Address
from mightytiles.globe.icosahedron import Icosahedron, Triangle, Weights, WorldHex
from mightytiles.messages import named
from mightytiles.words import counted

LARGEST_FOR_DICE = 13  # two dice can't reach the middle of a larger triangle


def weights_for(size: int, vertex_die: int, first: int, second: int) -> Weights | None:
    """None when the dice fall outside the triangle or on a pent."""
    clockwise = [size - first - (second - 1), first, second - 1]
    if clockwise[0] < 0 or clockwise.count(0) == 2:
        return None
    vertex = (vertex_die - 1) // 2
    return clockwise[-vertex % 3], clockwise[(1 - vertex) % 3], clockwise[(2 - vertex) % 3]


def table_dice(rolls: Sequence[int]) -> Callable[[str], int]:
    """A die that gives the rolls made at the table, in order."""
    for roll in rolls:
        if not 1 <= roll <= 6:
            raise InputError(named("dice") + f" has a {roll}; expected rolls from 1 to 6.")
    remaining = iter(rolls)

    def die(purpose: str) -> int:
        roll = next(remaining, None)
        if roll is None:
            raise InputError(
                named("dice") + f" ran out after {counted(len(rolls), 'roll')}; expected another, "
                f"for {purpose}. Roll it, and add it to the list."
            )
        return roll

    return die


@dataclass
class Roller:
    shape: Icosahedron
    die: Callable[[str], int]  # takes what the roll is for
    even: Dice | None = None  # draws world hexes evenly, in place of their dice
    rolls: list[int] = field(default_factory=list)
    told: list[str] = field(default_factory=list)

    def one_level_down(self, address: Address | None, level: int) -> Address:
        """The next part of an address, on the way to `level`."""
        if address is None and not (self.even and level):
            row = self._until("the row", 4)
            return Address(Triangle(row, self._until("the triangle", 5)))
        if address is None or address.weights is None:
            seen = self._world_hex(address.triangle if address else None)
            canonical = self.shape.canonical(seen)
            if canonical != seen:
                self.told.append(f"{seen} is on a seam; its own address is {canonical}")
            return Address(canonical.triangle, canonical.weights)
        name = f"the {LEVELS[address.level + 1]} hex"
        parts = "colour", "first digit", "last digit"
        colour, first, second = (self._roll(f"the {part} of {name}") for part in parts)
        number = f"{'B' if colour <= 3 else 'W'}{first}{second}"
        shade = "black" if colour <= 3 else "white"
        self.told.append(f"{name}: {colour} is {shade}, then {first} and {second}: {number}")
        return address.inner(number)

    def _world_hex(self, triangle: Triangle | None) -> WorldHex:
        if self.even:
            pool = self.shape.number if triangle else self.shape.hexes
            seen = self.even.choice(
                [h for h in pool if not h.is_pent and triangle in (None, h.triangle)]
            )
            self.told.append(f"the world hex: drawn evenly, with no dice: {seen}")
            return seen
        assert triangle is not None
        while True:
            parts = "vertex", "first die", "second die"
            dice = [self._roll(f"the world hex's {part}") for part in parts]
            vertex = "ABC"[(dice[0] - 1) // 2]
            told = f"the world hex: {dice[0]} is vertex {vertex}, then {dice[1]} and {dice[2]}"
            if weights := weights_for(self.shape.size, *dice):
                self.told.append(f"{told}: {WorldHex(triangle, weights)}")
                return WorldHex(triangle, weights)
            self.told.append(f"{told}: outside the triangle or on a pent, so roll all three again")

    def _until(self, purpose: str, highest: int) -> int:
        while (roll := self._roll(purpose)) > highest:
            self.told.append(f"{purpose}: {roll}, so roll again")
        self.told.append(f"{purpose}: {roll}")
        return roll

    def _roll(self, purpose: str) -> int:
        self.rolls.append(self.die(purpose))
        return self.rolls[-1]
