import re
from pathlib import Path
from typing import Any

import click

from mightytiles.api.globes import roll_places, zoom
from mightytiles.api.results import seed_or_new
from mightytiles.cli import console, options, views
from mightytiles.cli.job import Job
from mightytiles.errors import InputError
from mightytiles.files.disk import open_file
from mightytiles.files.globes import globe_toml, parse_globe
from mightytiles.globe.address import LEVELS
from mightytiles.globe.planet import Globe, make_globe
from mightytiles.words import quoted

_globe = click.argument("path", metavar="GLOBE", type=options.FILE)


@click.group()
def command() -> None:
    """Make a planet, roll where the war is, and zoom in.

    \b
    Example:
      mightytiles globe new --size 8 -o planet
    """


@command.command()
@click.option(
    "--size", type=int, required=True, metavar="N", help="Hexes along a triangle's edge: 2 to 20."
)
@options.seed
@options.climate
@options.picture
@options.no_sheet
@options.output
def new(size: int, seed: int | None, **given: Any) -> None:
    """Make a planet: globe.toml and its picture.

    \b
    Example:
      mightytiles globe new --size 8 --climate wet -o planet
    """
    job = Job(given)
    globe = make_globe(size, seed_or_new(seed), job.climate)
    files = _pictures(job, globe, ()) if job.wants_sheet else {}
    paths = job.save({**files, "globe.toml": globe_toml(globe).encode()}, f"globe-{globe.seed}")
    console.say(f"A globe of size {size}, with {len(globe.faces):,} world hexes.")
    console.say(f"Seed: {globe.seed}")
    job.finish(paths)


@command.command(name="map")
@_globe
@click.option("--mark", multiple=True, metavar="ADDRESS", help="Flag a place. Repeats.")
@options.picture
@options.output
def draw(path: Path, mark: tuple[str, ...], **given: Any) -> None:
    """Draw the unfolded globe.

    \b
    Example:
      mightytiles globe map planet/globe.toml --mark 2-3/4.1.3
    """
    job = Job(given)
    job.finish(job.save(_pictures(job, _read(path), mark), "globe-map"))


@command.command()
@_globe
@options.seed
@click.option(
    "--level",
    type=options.choice(LEVELS),
    default="single",
    help="How far down; single unless given.",
)
@click.option("--within", metavar="ADDRESS", help="Start from this place.")
@options.terrain
@options.count
@click.option("--even", is_flag=True, help="Draw the world hex evenly, not by its dice.")
@click.option("--dice", metavar="2,3,5", help="Use rolls made at the table.")
@options.as_json
def place(path: Path, dice: str | None, as_json: bool, **given: Any) -> None:
    """Roll places, and show the dice.

    \b
    Example:
      mightytiles globe place planet/globe.toml --level terrain --terrain woods
    """
    if dice is not None and not re.fullmatch(r"\s*-?[0-9]{1,9}([,\s]+-?[0-9]{1,9})*[,\s]*", dice):
        raise InputError(f"--dice is {quoted(dice)}; expected rolls from 1 to 6, such as 2,3,5.")
    rolls = None if dice is None else [int(roll) for roll in re.findall("-?[0-9]+", dice)]
    rolled = roll_places(_read(path), rolls=rolls, **given)
    console.notify(rolled.notices)
    if as_json:
        console.say_json(
            [{"address": p.address, "terrain": p.terrain, "rolls": p.rolls} for p in rolled.places]
        )
    for found in () if as_json else rolled.places:
        for line in found.told:
            console.say(f"  {line}")
        river = ", with a river" * found.has_river
        console.say(f"{found.address} {found.terrain or ''}{river}".strip(), "green")
    if rolled.seed is not None:
        console.say(f"Seed: {rolled.seed}", error=as_json)


@command.command(name="zoom")
@_globe
@click.argument("address")
@options.inventory
@options.shape
@options.players
@options.printing
def look_inside(path: Path, address: str, **given: Any) -> None:
    """Map the 75 cells inside a hex. With -i, fit them to your tiles.

    \b
    Example:
      mightytiles globe zoom planet/globe.toml 2-3/4.1.3 -i core-box --players 4
    """
    job = Job(given)
    result = zoom(
        _read(path), address, job.tiles, given["shape"], given["players"], given["names"], job.title
    )
    paths = job.save_map(result, "zoom") if job.tiles else job.save_atlas(result.layout, "zoom")
    views.show_made(result)
    job.finish(paths)


def _read(path: Path) -> Globe:
    globe = parse_globe(reading := open_file(path))
    console.notify(reading.notices)
    return globe


def _pictures(job: Job, globe: Globe, marks: tuple[str, ...]) -> dict[str, bytes]:
    from mightytiles.api.globe_printing import globe_files  # reportlab is slow to import

    with console.progress("Drawing the globe"):
        return globe_files(globe, marks, job.title or "", job.printing, job.notices)
