from pathlib import Path
from typing import Any

import click

from mightytiles.api.checking import refuse_if_illegal, validate
from mightytiles.api.inputs import load_layout
from mightytiles.api.results import Result
from mightytiles.cli import console, options, views
from mightytiles.cli.job import Job
from mightytiles.errors import InputError
from mightytiles.files.disk import open_file
from mightytiles.model.layout import Layout
from mightytiles.plan import remarks


@click.command()
@click.argument("path", metavar="[LAYOUT]", type=options.FILE, required=False)
@options.reading
@options.anyway
@click.option(
    "--since", type=options.FILE, metavar="OLD", help="Only what changed since this layout."
)
@click.option("--blank", is_flag=True, help="An empty grid of the --shape, to sketch on.")
@options.shape
@options.seed
@options.sheet
@options.output
def command(path: Path | None, since: Path | None, blank: bool, anyway: bool, **given: Any) -> None:
    """Write a layout's sheet.pdf, map.svg and checklist.md.

    \b
    Examples:
      mightytiles sheet layout.toml --paper letter --mono
      mightytiles sheet --blank --shape hexagon:48
    """
    job = Job(given)
    if blank:
        if path or since or not given["shape"]:
            raise InputError("--blank takes a --shape, such as hexagon:48, and no layout.")
        from mightytiles.api.printing import blank_files  # reportlab is slow to import

        files = blank_files(
            given["shape"], given["seed"] or 0, job.title or "", job.printing, job.notices
        )
        job.finish(job.save(files, "blank"))
        return
    if not path or given["shape"] or given["seed"] is not None:
        raise InputError("Name a layout to print. --shape and --seed are only for --blank.")
    layout = job.read(path)
    report = validate(layout)
    if not anyway:
        refuse_if_illegal(report, "Nothing was printed. `repair` can mend it, or add --anyway.")
    old = _earlier(job, since) if since else None
    paths = job.save(job.printed(Result(layout, report), old), "sheet")
    views.show_problems(report)
    if old:
        views.show_changes(old, layout, job.printing.order)
    console.notify(remarks.stock_notes(layout))
    job.finish(paths)


def _earlier(job: Job, path: Path) -> Layout:
    """What lay on the table came from the old layout's own tiles, if it has any."""
    reading = open_file(path)
    if reading.kind == "toml" or reading.is_export_with_tiles:
        shifted, read_as = job.options["shifted"], job.options["read_as"]
        old = load_layout(reading, job.notices, shifted=shifted, read_as=read_as)
        if old.inventory.stacks:
            return old
    return job.read(reading)
