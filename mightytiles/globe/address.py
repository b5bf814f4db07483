"""Addresses such as 2-3/4.1.3/W25/B11/W66."""

import re
from typing import NamedTuple

from mightytiles.errors import InputError
from mightytiles.globe.figure import CELL_OF
from mightytiles.globe.icosahedron import Triangle, Weights, WorldHex, icosahedron
from mightytiles.words import quoted

LEVELS = ("triangle", "world", "terrain", "local", "single")
_EXAMPLE = "2-3/4.1.3/W25/B11/W66"


class Address(NamedTuple):
    triangle: Triangle
    weights: Weights | None = None
    numbers: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "/".join([str(self.world_hex if self.weights else self.triangle), *self.numbers])

    @property
    def level(self) -> int:
        """An index into LEVELS."""
        return 1 + len(self.numbers) if self.weights else 0

    @property
    def world_hex(self) -> WorldHex:
        assert self.weights is not None
        return WorldHex(self.triangle, self.weights)

    def inner(self, number: str) -> "Address":
        return self._replace(numbers=(*self.numbers, number))


def parse_address(text: str, size: int) -> Address:
    """The canonical form of an address on a globe of this size."""

    def refuse(expected: str) -> InputError:
        return InputError(f"{quoted(text)} is not an address: expected {expected}.")

    first, *parts = "".join(text.upper().replace("–", "-").split()).rstrip("/").split("/")
    if not re.fullmatch("[1-4]-[1-5]", first):
        raise refuse(f"a row from 1 to 4 and a triangle from 1 to 5 first, as in {_EXAMPLE}")
    triangle = Triangle(int(first[0]), int(first[2]))
    if not parts:
        return Address(triangle)
    if not re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,4}\.[0-9]{1,4}", parts[0]):
        raise refuse(f"three weights that sum to {size} after the triangle, such as {size - 1}.1.0")
    a, b, c = map(int, parts[0].split("."))
    if a + b + c != size:
        raise refuse(f"weights that sum to the globe's size, {size}, but these sum to {a + b + c}")
    if len(parts) > 4:
        raise refuse(f"at most five parts, as in {_EXAMPLE}")
    for number in parts[1:]:
        if number not in CELL_OF:
            raise refuse(
                f"W or B and two dice (W11 to B66), or X1 to X3, in place of {quoted(number)}"
            )
    seen = icosahedron(size).canonical(WorldHex(triangle, (a, b, c)))
    return Address(seen.triangle, seen.weights, tuple(parts[1:]))
