from typing import Any

import click

from mightytiles.api.worlds import make_world
from mightytiles.cli import console, options
from mightytiles.cli.job import Job
from mightytiles.plan import remarks


@click.command()
@options.shape
@options.seed
@options.climate
@click.option("--stages", is_flag=True, help="Add a page with the world after each pass.")
@options.picture
@options.no_sheet
@options.output
def command(shape: str | None, seed: int | None, stages: bool, **given: Any) -> None:
    """Make a whole world with no stock, rectangle:80x50 unless given.

    \b
    Example:
      mightytiles world --land large --climate wet --stages
    """
    job = Job(given)
    with console.progress("Raising the land"):
        world = make_world(shape or "rectangle:80x50", seed, job.climate, job.title)
    layout = world.result.layout
    assert layout.provenance.made is not None
    paths = job.save_atlas(
        layout, f"world-{layout.provenance.made.seed}", world.stages if stages else ()
    )
    land = sum(face.terrain != "sea" for face in layout.faces.values())
    rivers = remarks.river_count(layout)
    console.say(f"{len(layout.faces):,} hexes, {land:,} of them land or ice, with {rivers}.")
    console.say(f"Seed: {layout.provenance.made.seed}")
    job.finish(paths)
