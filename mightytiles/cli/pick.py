from pathlib import Path
from typing import Any

import click

from mightytiles.api.checking import pick_cells
from mightytiles.api.results import seed_or_new
from mightytiles.cli import console, options
from mightytiles.cli.job import Job


@click.command()
@options.layout
@options.terrain
@options.count
@options.seed
@options.as_json
@options.reading
def command(
    path: Path, terrain: str | None, count: int, seed: int | None, as_json: bool, **given: Any
) -> None:
    """Draw distinct cells evenly, for events and objectives.

    \b
    Example:
      mightytiles pick layout.toml --terrain mountain --count 2
    """
    layout, seed = Job(given).read(path), seed_or_new(seed)
    faces = {
        layout.label(cell): layout.faces[cell] for cell in pick_cells(layout, terrain, count, seed)
    }
    if as_json:
        console.say_json(
            [
                {"cell": label, "face": str(face), "terrain": face.terrain}
                for label, face in faces.items()
            ]
        )
    else:
        console.table([(label, str(face)) for label, face in faces.items()])
    console.say(f"Seed: {seed}", error=True)
