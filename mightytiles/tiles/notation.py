"""Faces as people write them."""

import re
import unicodedata
from collections.abc import Mapping

from mightytiles.errors import InputError
from mightytiles.grid.edges import NAMES, WORDS
from mightytiles.tiles.face import SHAPES, Face
from mightytiles.tiles.inventory import WrittenFace
from mightytiles.tiles.terrain import BUILT_IN, CLASSES
from mightytiles.words import did_you_mean, listed, nearest, quoted, tidy

SPELLINGS = {
    "mountain": ("mountains", "mtn", "mtns"),
    "hills": ("hill",),
    "river": ("rivers",),
    "swamp": ("swamps", "marsh", "marshes"),
    "farmland": ("farmlands", "farm", "farms", "field", "fields"),
    "grassland": ("grasslands",),
    "wilderness": ("wildernesses", "wild", "wilds"),
    "woods": ("wood", "forest", "forests"),
    "plains": ("plain",),
    "desert": ("deserts",),
    "tundra": ("tundras",),
    "arctic": ("arctics",),
    "jungle": ("jungles",),
    "sea": ("seas", "ocean", "oceans"),
}
_MEANS = {other: terrain for terrain, others in SPELLINGS.items() for other in others}
_SHAPE_NAMES = {name + ending: name for name in SHAPES for ending in ("", "s")}
_EDGE_NAMES = {name.lower(): edge for edge, name in enumerate(NAMES)} | {
    word.replace("-", ""): edge for edge, word in enumerate(WORDS)
}
_DIRECTIONS = {*_EDGE_NAMES, "n", "s", "north", "south"}
NO_BACK = ("", "-", "--", "none")
# A river as a sheet words it: "river bend (woods)", "river shaped NE-E-SW", "(SE-W, tab west)".
_IN_WORDS = re.compile(
    r"(?:(straight) rivers?|rivers? (bend|hairpin|fork|source)s?|rivers? shaped ([nesw-]+))"
    r"(?: \(([^ ,()]+)\))?(?: \(([nesw-]+), tab west\))?"
)

# Each known terrain's class: `Inventory.classes`.
Known = Mapping[str, str]


class UnknownTerrainError(InputError):
    def __init__(self, word: str, known: Known) -> None:
        self.word = word
        match = nearest(word, [*known, *_MEANS, *SHAPES])
        self.suggestion = match if match is None or match in known else _MEANS.get(match, match)
        super().__init__(self.saying("define it in your inventory"))

    def saying(self, how_to_define: str) -> str:
        guess = f" Did you mean {self.suggestion}?" if self.suggestion else ""
        return f"{quoted(self.word)} is not a terrain.{guess} If it is home-made, {how_to_define}."


def parse_tile_face(text: str, known: Known = BUILT_IN) -> WrittenFace:
    """A face in an inventory, where a river may go by its shape.

    >>> [str(parse_tile_face(text)) for text in ("River (fork)", "Fields: west–east", "MTN")]
    ['fork', 'farmland:E-W', 'mountain']
    """
    name, river = _split(tidy(text), known)
    terrain = parse_terrain("river" if name == "r" and "r" not in known and river else name, known)
    if river in _SHAPE_NAMES:
        return WrittenFace(Face(terrain, SHAPES[_SHAPE_NAMES[river]]), by_shape=True)
    if river is None and known[terrain] != "river":
        return WrittenFace(Face(terrain))
    if not river:
        raise InputError(
            f"{quoted(text.strip())} doesn't say where the river runs. Write the edges that it "
            f"touches, such as {terrain}:W-E. In an inventory, straight, bend or fork will do."
        )
    return WrittenFace(Face(terrain, _parse_edges(river)))


def parse_face(text: str, known: Known = BUILT_IN) -> Face:
    """A face as it lies on a map."""
    face, by_shape = parse_tile_face(text, known)
    if by_shape or _IN_WORDS.fullmatch(tidy(text)):
        raise InputError(
            f"{quoted(text.strip())} doesn't say which way the tile is turned. "
            f"On a map, write the edges that the river touches, such as {face}."
        )
    return face


def parse_face_name(text: str, known: Known = BUILT_IN) -> Face:
    """What a setting such as `require` takes: a face, or a river terrain in any pattern."""
    word = tidy(text)
    if word in known or word in _MEANS:
        return Face(parse_terrain(word, known))
    return parse_tile_face(text, known).face


def parse_terrain(word: str, known: Known = BUILT_IN) -> str:
    if word in known:
        return word
    if word in _MEANS:
        return _MEANS[word]
    raise UnknownTerrainError(word, known)


def parse_class(text: str) -> str:
    """A built-in terrain will do for its class: `like = "woods"`."""
    word = _MEANS.get(tidy(text), tidy(text))
    if word not in BUILT_IN:
        raise InputError(
            f"{quoted(text)} is not a class.{did_you_mean(word, CLASSES)} "
            f"Use {listed(CLASSES, 'or')}."
        )
    return BUILT_IN[word]


def parse_custom_name(text: str) -> str:
    name = tidy(text)
    letters = all(unicodedata.category(c)[0] in "LMN" or c in "-_" for c in name)
    if not letters or not any(c.isalnum() for c in name) or len(name) > 40:
        raise InputError(
            f"{quoted(text)} can't name a terrain. Use one word of up to 40 letters; "
            "- and _ are allowed."
        )
    if name in BUILT_IN or name in _SHAPE_NAMES or name in NO_BACK:
        raise InputError(f"{quoted(text)} is built in, so a custom terrain needs another name.")
    return name


def front_and_back(text: str) -> tuple[str, str]:
    """A whole tile as a sheet words it. A / between edges is part of the river.

    >>> front_and_back("river bend / woods"), front_and_back("river:W/E")
    (('river bend', 'woods'), ('river:W/E', ''))
    """
    for slash in re.finditer("/", text):
        front, back = text[: slash.start()].strip(), text[slash.end() :].strip()
        if re.split(r"[-,/+ ]", tidy(back))[0] not in _DIRECTIONS:
            return front, back
    return text, ""


def terrain_word(text: str, known: Known = BUILT_IN) -> str:
    """The part of a face that names its terrain, known or not."""
    return _split(tidy(text), known)[0]


def _split(text: str, known: Known) -> tuple[str, str | None]:
    """The terrain, and the river's edges or shape if there is a river."""
    if text in known:
        return text, None
    if worded := _IN_WORDS.fullmatch(text):
        river = worded[5] or worded[3] or worded[2] or worded[1]
        return worded[4] or "river", "ne" if river == "source" else river
    if ":" in text:
        name, _, river = text.partition(":")
        return name.strip(), river.strip()
    words = re.sub(r"[()]", " ", text).split()
    shapes = [word for word in words if word in _SHAPE_NAMES]
    others = [word for word in words if word not in _SHAPE_NAMES]
    if len(shapes) == 1 and len(others) <= 1:
        return (others or ["river"])[0], shapes[0]
    if len(words) > 1 and re.split("[-,/]", words[1])[0] in _DIRECTIONS:
        return words[0], " ".join(words[1:])
    return text, None


def _parse_edges(text: str) -> int:
    mask = 0
    joined = re.sub(r"\b(north|south)[- ](east|west)\b", r"\1\2", text)
    for word in re.split(r"[-,/+ ]+", joined.replace(" to ", " ")):
        if word in _DIRECTIONS - _EDGE_NAMES.keys():
            raise InputError(
                f"there is no {word.upper()[0]} edge: hexes are pointy-top, with the edges "
                f"{' '.join(NAMES)}. If yours look flat-topped, view the map from its other side."
            )
        if word not in _EDGE_NAMES:
            raise InputError(
                f"{quoted(word or text)} is not an edge.{did_you_mean(word, SHAPES)} "
                f"The edges are {' '.join(NAMES)}, joined with -."
            )
        if mask >> _EDGE_NAMES[word] & 1:
            raise InputError(f"the edge {NAMES[_EDGE_NAMES[word]]} is named twice.")
        mask |= 1 << _EDGE_NAMES[word]
    return mask
