from pathlib import Path
from typing import Any

import click

from mightytiles.api.growing import grow
from mightytiles.cli import console, options, views
from mightytiles.cli.job import Job


@click.command()
@options.layout
@options.players
@click.option("--tiles", type=options.Number(0), metavar="N", help="How many tiles to add.")
@click.option("--side", type=options.choice("NESW"), help="Where. N and W rename every cell.")
@options.seed
@options.reading
@options.printing
def command(path: Path, **given: Any) -> None:
    """Add tiles at the rim from the spare stock, and give each new player a capital.

    \b
    Example:
      mightytiles grow layout.toml --players 6 -i core-box:2
    """
    job = Job(given)
    old = job.read(path)
    with console.progress("Growing the map"):
        result = grow(
            old,
            given["players"],
            given["tiles"],
            given["names"],
            given["side"],
            given["seed"],
            job.tiles,
        )
    assert result.layout.provenance.made is not None
    paths = job.save_map(result, "grown", old)
    views.show_made(result)
    views.show_changes(old, result.layout, job.printing.order)
    console.say(f"Seed: {result.layout.provenance.made.seed}")
    job.finish(paths)
