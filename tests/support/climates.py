"""What the world passes make, over many seeds."""

from collections import Counter
from collections.abc import Iterator

from mightytiles.chance import Dice
from mightytiles.climate.passes import flat_world
from mightytiles.climate.settings import Climate
from mightytiles.climate.surface import World
from mightytiles.grid.board import Board
from mightytiles.grid.outlines import parse_shape

BOARD = Board(parse_shape("rectangle:80x50").cells(Dice(0)))


def worlds_before_poles(seeds: int, **settings: str) -> Iterator[World]:
    for seed in range(seeds):
        stages = flat_world(BOARD, Climate(**settings), Dice(seed))
        yield next(world for name, world in stages if name == "Rivers")


def census(seeds: int, **settings: str) -> Counter[str]:
    """Hexes of each terrain, with a river's counted as river; then land, shore and sources."""
    counts: Counter[str] = Counter()
    for world in worlds_before_poles(seeds, **settings):
        for cell, (terrain, edges, *_) in enumerate(world.faces()):
            if terrain != "sea":
                counts.update(["river" if edges else terrain, "land"])
                counts["shore"] += sum(world.terrains[o] == "sea" for o in BOARD.touching[cell])
                counts["sources"] += edges.bit_count() == 1
    return counts
