"""What the user says that a word means, and the words that need it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from mightytiles.errors import InputError
from mightytiles.files.layout.grid_text import Grid
from mightytiles.files.reading import Reading
from mightytiles.grid.cells import column_letters
from mightytiles.limits import check_cell_count
from mightytiles.messages import Remedy, advice, named
from mightytiles.tiles.face import Face
from mightytiles.tiles.notation import (
    Known,
    UnknownTerrainError,
    parse_face,
    parse_terrain,
    terrain_word,
)
from mightytiles.tiles.terrain import BUILT_IN
from mightytiles.words import counted, quoted, tidy


def parse_read_as(entries: Iterable[str]) -> dict[str, str]:
    meanings: dict[str, str] = {}
    for entry in entries:
        word, _, terrain = map(tidy, entry.rpartition("="))
        if not (word and terrain):
            raise InputError(named("read_as", entry) + ": write it as in cave=mountain.")
        if meanings.setdefault(word, terrain) != terrain:
            raise InputError(named("read_as") + f" gives {quoted(word)} two meanings.")
    return meanings


def cure_for(word: str, terrain: str | None = None) -> Remedy:
    return Remedy("set", "read_as", f"{word[:60]}={terrain or 'TERRAIN'}", "to say what it means")


def face_of_any_terrain(text: str) -> Face:
    """Whether its terrain is known is left for later, and so is a river with no edges."""
    name = terrain_word(text)
    with suppress(UnknownTerrainError):
        return (
            Face(parse_terrain(name, BUILT_IN))
            if tidy(text) == name
            else parse_face(text, BUILT_IN)
        )
    return parse_face(text, {name: "wilderness"})


def meaning_of(word: str, read_as: Mapping[str, str]) -> str:
    """A river on the word stays on it."""
    name = terrain_word(word)
    if name not in read_as:
        return read_as.get(tidy(word), word)
    return tidy(word).replace(name, face_of_any_terrain(read_as[name]).terrain, 1)


def with_words_known(reading: Reading, grid: Grid, known: Known) -> Grid:
    """A word that is still unknown is one fault, however often it is used, and becomes a `?`."""
    for word, terrain in reading.read_as.items():
        try:
            parse_terrain(terrain, known)
        except InputError as error:
            raise InputError(named("read_as", f"{word}={terrain}") + f": {error}") from None
    uses = Counter(word for row in grid.rows for word in row if word != ".")
    check_cell_count(uses.total(), reading.name)
    meanings = {word: meaning_of(word, reading.read_as) for word in uses} if reading.read_as else {}
    names = {word: terrain_word(meanings.get(word, word), known) for word in uses}
    cells_with = Counter(names[word] for word in uses.elements())
    unknown: set[str] = set()
    for row, words in enumerate(grid.rows):
        for column, word in enumerate(words):
            if word == "." or not (count := cells_with.pop(name := names[word], 0)) or name == "?":
                continue
            try:
                parse_face(meanings.get(word, word), known)
            except UnknownTerrainError as error:
                unknown.add(name)
                more = f" It is on {counted(count, 'cell')}." if count > 1 else ""
                cure = cure_for(name, error.suggestion if error.suggestion in known else None)
                reading.fault(f"{column_letters(column)}{row + 1}", advice(f"{error}{more}", cure))
            except InputError:  # the grid's own reader says what else is wrong
                pass
    meanings |= {word: "?" for word, name in names.items() if name in unknown}
    return grid._replace(rows=[[meanings.get(word, word) for word in row] for row in grid.rows])
