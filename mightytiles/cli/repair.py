from pathlib import Path
from typing import Any

import click

from mightytiles.api.repairing import build_window, repair
from mightytiles.cli import console, options, views
from mightytiles.cli.job import Job
from mightytiles.errors import InputError


@click.command()
@options.layout
@options.reading
@click.option("--window", metavar="CELL", help="Cut out the --shape round this cell first.")
@options.shape
@options.printing
def command(path: Path, window: str | None, shape: str | None, **given: Any) -> None:
    """Find the nearest legal map that your tiles can build, with the same outline.

    \b
    Examples:
      mightytiles repair friends-map.txt -i my-tiles.toml
      mightytiles repair world/layout.toml --window K12 --shape hexagon:37 -i core-box
    """
    job = Job(given)
    if bool(window) != bool(shape):
        raise InputError("--window and --shape go together: --window K12 --shape hexagon:37")
    layout, changes = job.read(path), list[str]()
    with console.progress("Searching"):
        if window and shape:
            result = build_window(layout, window, shape, job.tiles)
        else:
            repaired = repair(layout, job.tiles)
            result, changes = repaired.result, [*repaired.changes, repaired.summary]
    paths = job.save_map(result, "repaired")
    views.show_made(result)
    for line in changes:
        console.say(line)
    job.finish(paths)
