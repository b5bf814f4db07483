from pathlib import Path
from typing import Any

import click

from mightytiles.api.checking import validate, verdict
from mightytiles.cli import console, options
from mightytiles.cli.job import Job
from mightytiles.errors import InputError
from mightytiles.files.disk import write_pictures

_FORMS = ("png", "tmx", "json")


@click.command()
@options.layout
@click.option(
    "-o", "--output", type=options.FILE, required=True, metavar="FILE", help="The file to write."
)
@click.option("--to", type=options.choice(_FORMS), help="By FILE's ending unless given.")
@click.option(
    "--width",
    type=options.Number(16, 20_000),
    metavar="PIXELS",
    help="Of a PNG; 1600 unless given.",
)
@options.reading
@options.mono
@options.font
@options.order
@options.force
def command(path: Path, output: Path, to: str | None, width: int | None, **given: Any) -> None:
    """Save a map for a chat or virtual tabletop (png), Tiled (tmx) or your own program (json).

    \b
    Example:
      mightytiles export layout.toml --to png --width 2000 -o map.png
    """
    from mightytiles.api.printing import look_for  # reportlab is slow to import
    from mightytiles.sheet.exports import json_export, png_export, tmx_export, tmx_size

    job, form = Job(given), to or output.suffix.lower()[1:]
    if form not in _FORMS:
        raise InputError("Say what to export with --to png, --to tmx or --to json.")
    if width and form != "png":
        raise InputError("--width is only for --to png.")
    layout, look = job.read(path), look_for(job.printing)
    if form == "tmx":
        tmx_size(layout)  # refuse before the slower check of the rules
    if not (report := validate(layout)).legal:
        job.notify(f"{verdict(report)} It is exported as it is; `validate` lists the problems.")
    if form == "tmx":
        data, pictures = tmx_export(layout, look, f"{output.stem}-tiles")
    else:
        pictures = {}
        data = (
            png_export(layout, look, width or 1600, job.notices)
            if form == "png"
            else json_export(layout, job.printing.order)
        )
    files = {output.parent / name: picture for name, picture in pictures.items()}
    write_pictures({**files, output: data}, given["force"])
    job.notify()
    console.say(
        f"Wrote {output}" + (f", with its pictures in {next(iter(files)).parent}" if files else "")
    )
