"""One side of a tile, as it lies."""

from typing import NamedTuple

from mightytiles.grid.edges import NE, PATTERN, SE, SW, TURNED, E, W, edge_names, mask_of

SHAPES = {
    "straight": mask_of([E, W]),
    "bend": mask_of([SE, W]),
    "hairpin": mask_of([SW, W]),
    "fork": mask_of([NE, SE, W]),
}
_SHAPE_OF_PATTERN = {PATTERN[edges]: name for name, edges in SHAPES.items()}
_UNTURNED = [SHAPES.get(_SHAPE_OF_PATTERN.get(pattern, ""), pattern) for pattern in PATTERN]


class Face(NamedTuple):
    terrain: str
    edges: int = 0

    def __str__(self) -> str:
        return f"{self.terrain}:{edge_names(self.edges)}" if self.edges else self.terrain

    @property
    def shape(self) -> str | None:
        return _SHAPE_OF_PATTERN.get(PATTERN[self.edges])

    def turned(self, sixths: int) -> "Face":
        return Face(self.terrain, TURNED[self.edges][sixths % 6])

    def turns(self) -> list["Face"]:
        """Every distinct way that this face can lie."""
        return [Face(self.terrain, edges) for edges in dict.fromkeys(TURNED[self.edges])]

    def unturned(self) -> "Face":
        """The one face that stands for all its turns."""
        edges = _UNTURNED[self.edges]
        return self if edges == self.edges else Face(self.terrain, edges)

    def by_shape(self) -> str:
        """The face as an inventory writes it when its turn doesn't matter: `woods:bend`."""
        if not self.shape:
            return str(self)
        return self.shape if self.terrain == "river" else f"{self.terrain}:{self.shape}"

    def in_words(self, number: int = 1) -> str:
        """
        >>> Face("river", SHAPES["straight"]).in_words(4), Face("woods", SHAPES["bend"]).in_words()
        ('straight rivers', 'river bend (woods)')
        """
        plural = "s" if number != 1 else ""
        if not self.edges:
            return self.terrain + (plural if self.terrain in ("mountain", "swamp") else "")
        if self.shape == "straight":
            river = f"straight river{plural}"
        elif self.shape:
            river = f"river {self.shape}{plural}"
        elif self.edges.bit_count() == 1:
            river = f"river source{plural}"
        else:
            river = f"river{plural} shaped {edge_names(PATTERN[self.edges])}"
        return river if self.terrain == "river" else f"{river} ({self.terrain})"


UNDECIDED = Face("?")
