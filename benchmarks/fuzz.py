"""Coverage-guided fuzzing of the readers: any input must give a result or an error of our own.

pip install -e ".[fuzz]"
python -m benchmarks.fuzz -max_total_time=300 -max_len=1500 output/corpus tests/cases layouts
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["mightytiles"]):
    from mightytiles.errors import InputError
    from mightytiles.files.inventory.whole import inventory_bytes, parse_inventory
    from mightytiles.files.layout.reader import parse_layout
    from mightytiles.files.layout.writer import layout_toml
    from mightytiles.files.reading import Reading
    from mightytiles.tiles.notation import parse_tile_face


def read_every_way(data: bytes) -> None:
    with suppress(InputError):
        parse_tile_face(data[:60].decode(errors="replace"))
    for name in ("file.csv", "file.txt"):
        inventory = layout = None
        with suppress(InputError):
            inventory = parse_inventory(Reading(name, data))
        with suppress(InputError):
            layout = parse_layout(Reading(name, data))
        # Whatever was read must also survive being saved.
        if inventory:
            saved = parse_inventory(Reading("a.toml", inventory_bytes(inventory, "a.toml")))
            assert saved == inventory
        if layout:
            assert parse_layout(Reading("a.toml", layout_toml(layout).encode())) == layout


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_every_way)
    atheris.Fuzz()
