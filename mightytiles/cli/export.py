from pathlib import Path

import click

from mightytiles.api.exporting import ExportRequest, export
from mightytiles.cli import console, options
from mightytiles.cli.job import Command, Job
from mightytiles.files.disk import write_pictures
from mightytiles.sheet.options import PrintOptions


@click.command(cls=Command)
@options.layout
@options.file("-o", "--output", required=True, help="The file to write.")
@options.of(ExportRequest)
@options.reading
@options.of(PrintOptions, "mono", "order")
@options.font
@options.force
def command(job: Job, path: Path, output: Path, force: bool) -> None:
    """Save a map for a chat or virtual tabletop (png), Tiled (tmx) or your own program (json).

    \b
    Example:
      mightytiles export layout.toml --to png --width 2000 -o map.png
    """
    files = export(job.read(path), output, job.request(ExportRequest), job.printing, job.notices)
    write_pictures(files, force)
    pictures = f", with its pictures in {next(iter(files)).parent}" if len(files) > 1 else ""
    console.say(f"Wrote {output}{pictures}")
