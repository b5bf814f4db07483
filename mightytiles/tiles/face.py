"""One side of a tile, as it lies."""

from functools import lru_cache
from typing import NamedTuple

from mightytiles.grid.edges import (
    EDGES_IN,
    NE,
    NW,
    PATTERN,
    SE,
    SW,
    TURNED,
    E,
    W,
    edge_names,
    mask_of,
)

SHAPES = {
    "straight": mask_of([E, W]),
    "bend": mask_of([SE, W]),
    "hairpin": mask_of([SW, W]),
    "fork": mask_of([NE, SE, W]),
}
FEATURES = ("river", "road", "coast")  # in the order of a face's masks
_SHAPE_OF_PATTERN = {PATTERN[edges]: name for name, edges in SHAPES.items()}
_UNTURNED = [SHAPES.get(_SHAPE_OF_PATTERN.get(pattern, ""), pattern) for pattern in PATTERN]


def shape_of(mask: int) -> str | None:
    return _SHAPE_OF_PATTERN.get(PATTERN[mask])


class Face(NamedTuple):
    terrain: str
    edges: int = 0  # of its river
    road: int = 0
    coast: int = 0

    def __str__(self) -> str:
        river = f":{edge_names(self.edges)}" if self.edges else ""
        seams = (f"+{name}:{edge_names(mask)}" for name, mask in self.features if name != "river")
        return self.terrain + river + "".join(seams)

    @property
    def masks(self) -> tuple[int, int, int]:
        return self[1:]

    @property
    def features(self) -> list[tuple[str, int]]:
        return [(name, mask) for name, mask in zip(FEATURES, self.masks, strict=True) if mask]

    @property
    def is_plain(self) -> bool:
        """Whether it is the same at every turn."""
        return not (self.edges or self.road or self.coast)

    @property
    def seams(self) -> int:
        """Its road's edges, with its coast's in the six bits above them."""
        return self.road | self.coast << 6

    @property
    def shape(self) -> str | None:
        """Of its river."""
        return shape_of(self.edges)

    def on(self, terrain: str) -> "Face":
        return self if terrain == self.terrain else Face(terrain, *self.masks)

    def turned(self, sixths: int) -> "Face":
        turn = sixths % 6
        return Face(self.terrain, *[TURNED[mask][turn] for mask in self.masks])

    def mirrored(self, axis: int = 5) -> "Face":
        """Each edge changes places with the one that makes up the `axis`; 5 is left for right."""
        masks = (mask_of((axis - edge) % 6 for edge in EDGES_IN[mask]) for mask in self.masks)
        return Face(self.terrain, *masks)

    def turns(self) -> list["Face"]:
        """Every distinct way that this face can lie."""
        return [self] if self.is_plain else list(dict.fromkeys(map(self.turned, range(6))))

    def unturned(self) -> "Face":
        """The one face that stands for all its turns."""
        if self.road or self.coast:
            return _unturned(self)
        edges = _UNTURNED[self.edges]
        return self if edges == self.edges else Face(self.terrain, edges)

    def by_shape(self, coasts: bool = False) -> str:
        """The face as an inventory writes it when its turn doesn't matter: `woods:bend`."""
        if len(self.features) != 1 or (self.coast and not coasts):
            return str(self)
        [(feature, mask)] = self.features
        if not (shape := shape_of(mask)):
            return str(self)
        if feature != "river":
            return f"{self.terrain}+{feature}:{shape}"
        return shape if self.terrain == "river" else f"{self.terrain}:{shape}"

    def in_words(self, number: int = 1, tabs: bool = False) -> str:
        """With `tabs`, it tells where its edges are when a tab points west.

        >>> Face("river", SHAPES["straight"]).in_words(4), Face("woods", 0, 3).in_words()
        ('straight rivers', 'road hairpin (woods)')
        """
        if self.is_plain:
            return self.terrain + "s" * (number != 1 and self.terrain in ("mountain", "swamp"))
        ground = [self.terrain] * (self.terrain != "river")
        if len(self.features) > 1:
            face = self if tabs else self.unturned()
            edges = ", ".join(f"{name} {edge_names(mask)}" for name, mask in face.features)
            name, usual = _compound(self, number), _USUAL_NAMES.get(self.unturned().masks)
            if usual and not tabs:  # edges would be mistaken for how it is to lie
                name = name + usual.removeprefix(_compound(self, 1))
            else:
                ground.append(f"{edges}, tab west" if tabs else f"like {edges}")
            return f"{name} ({', '.join(ground)})" if ground else name
        [(feature, mask)] = self.features
        asides = ground + [f"{edge_names(mask)}, tab west"] * tabs
        return _simple(feature, mask, number) + "".join(f" ({aside})" for aside in asides)

    @property
    def is_bridge(self) -> bool:
        """Whether its road is on more than one bank of its river."""
        if self.edges.bit_count() < 2:
            return False
        banks = ((self.edges & (1 << edge) - 1).bit_count() for edge in EDGES_IN[self.road])
        return len({bank % self.edges.bit_count() for bank in banks}) > 1


def _simple(feature: str, mask: int, number: int) -> str:
    plural, shape = "s" * (number != 1), shape_of(mask)
    if feature == "coast" and PATTERN[mask] == (1 << mask.bit_count()) - 1:
        return f"{mask.bit_count()}-edge coast{plural}"
    if feature == "coast" or not (shape or mask.bit_count() == 1):
        return f"{feature}{plural} shaped {edge_names(PATTERN[mask])}"
    if shape == "straight":
        return f"straight {feature}{plural}"
    return f"{feature} {shape or ('source' if feature == 'river' else 'end')}{plural}"


def _compound(face: Face, number: int) -> str:
    if face.is_bridge or face.edges & face.coast:
        name = "bridge" if face.is_bridge else "river mouth"
    else:
        name = "coast road" if not face.edges else "riverside road" if face.road else "coast river"
    return name + "s" * (number != 1)


@lru_cache(maxsize=4096)
def _unturned(face: Face) -> Face:
    def oddness(turn: Face) -> tuple[object, ...]:
        westward = [not turn.coast >> edge & 1 for edge in (W, NW, SW)]
        return [(mask != _UNTURNED[mask], mask) for mask in turn.masks[:2]], westward, turn.coast

    return min(face.turns(), key=oddness)


UNDECIDED = Face("?")
# A bridge leans as its road does, when its river runs from left to right.
USUAL_COMPOUNDS = {
    "bridge leaning right": Face("river", SHAPES["straight"], road=mask_of([NE, SW])),
    "bridge leaning left": Face("river", SHAPES["straight"], road=mask_of([NW, SE])),
    "river mouth": Face("river", SHAPES["straight"], coast=mask_of([W])),
}
_USUAL_NAMES = {face.unturned().masks: name for name, face in USUAL_COMPOUNDS.items()}
