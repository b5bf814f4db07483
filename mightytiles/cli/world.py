from typing import Any

import click

from mightytiles.api.worlds import make_world
from mightytiles.cli import console, options
from mightytiles.cli.job import Job
from mightytiles.files.layout_writer import layout_toml
from mightytiles.sheet.plan import river_walks
from mightytiles.words import counted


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
    layout, files = world.result.layout, {}
    if job.wants_sheet:
        from mightytiles.api.printing import atlas_files  # reportlab is slow to import

        with console.progress("Drawing the atlas"):
            files = atlas_files(layout, job.printing, job.notices, world.stages if stages else ())
    assert layout.made is not None
    paths = job.save(
        {**files, "layout.toml": layout_toml(layout).encode()}, f"world-{layout.made.seed}"
    )
    land = sum(face.terrain != "sea" for face in layout.faces.values())
    rivers = counted(len(river_walks(layout)), "river")
    console.say(f"{len(layout.faces):,} hexes, {land:,} of them land or ice, with {rivers}.")
    console.say(f"Seed: {layout.made.seed}")
    job.finish(paths)
