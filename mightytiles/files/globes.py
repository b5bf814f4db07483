"""globe.toml."""

from dataclasses import asdict

from mightytiles.climate.settings import CHOICES, Climate
from mightytiles.errors import InputError
from mightytiles.files.keys import key_of, known_keys
from mightytiles.files.reading import Reading
from mightytiles.files.toml.text import parse_toml, toml_block
from mightytiles.globe.address import parse_address
from mightytiles.globe.icosahedron import icosahedron
from mightytiles.globe.planet import Globe, check_size
from mightytiles.limits import FORMAT
from mightytiles.messages import Remedy
from mightytiles.tiles.face import Face
from mightytiles.tiles.notation import parse_face
from mightytiles.tiles.terrain import BUILT_IN
from mightytiles.values import as_choice, as_table, as_text, as_whole
from mightytiles.words import listed


def globe_toml(globe: Globe) -> str:
    top = {"format": FORMAT, "size": globe.size, "seed": globe.seed}
    hexes = dict(zip(map(str, globe.shape.hexes), map(str, globe.faces), strict=True))
    settings = toml_block("[settings]", asdict(globe.climate))
    return "\n".join([toml_block("", top), settings, toml_block("[hexes]", hexes)])


def parse_globe(reading: Reading) -> Globe:
    document = parse_toml(reading) if reading.kind == "toml" else {}
    if "hexes" not in map(key_of, document):
        raise reading.error("", "this is not a globe.", Remedy("do", "new-globe"))
    values = known_keys(reading, "", document, ("format", "size", "seed", "settings", "hexes"))
    size, seed, climate = 0, 0, Climate()
    with reading.at("size"):
        check_size(size := as_whole(values.get("size", "")))
    with reading.at("seed"):
        seed = as_whole(values.get("seed", ""), least=0)
    with reading.at("[settings]"):
        settings = known_keys(reading, "[settings]", values.get("settings", {}), CHOICES)
        climate = Climate(**{key: as_choice(settings[key], CHOICES[key]) for key in settings})
    reading.finish()
    shape = icosahedron(size)
    by_address = {str(seen): number for number, seen in enumerate(shape.hexes)}
    faces: dict[int, Face] = {}
    with reading.at("[hexes]"):
        for address, face in as_table(values["hexes"]).items():
            with reading.at(f"hex {address}"):
                if (number := by_address.get(address.strip())) is None:
                    own = parse_address(address, size)
                    raise InputError(f"expected a world hex under its own address, such as {own}.")
                faces[number] = _ground(as_text(face))
    reading.finish()
    if missing := [address for address, number in by_address.items() if number not in faces]:
        raise reading.error("[hexes]", f"nothing is given for {listed(missing, most=5)}.")
    return Globe(size, seed, climate, tuple(faces[number] for number in range(len(faces))))


def _ground(text: str) -> Face:
    if (face := parse_face(text, BUILT_IN)).seams:
        raise InputError("a globe has no roads or coast tiles.")
    return face
