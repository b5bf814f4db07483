from pathlib import Path
from typing import Any

import click

from mightytiles.api.generating import FILLS, METHODS, Request, candidates, generate
from mightytiles.cli import console, options, views
from mightytiles.cli.job import Job
from mightytiles.climate.settings import BANDS
from mightytiles.errors import InputError

_AS_GIVEN = (
    *("players", "names", "shape", "seed", "rivers", "method", "fill"),
    *("require", "without", "reroll", "rules", "title", "band", "explain"),
)


@click.command()
@options.players
@options.shape
@options.seed
@options.reading
@click.option(
    "--rivers", type=options.Number(0), metavar="N", help="How many; rolled unless given."
)
@click.option("--method", type=options.choice(METHODS), default="aasen", help="aasen unless given.")
@click.option("--fill", type=options.choice(FILLS), help="sweep is the article to the letter.")
@click.option("--no-balance", is_flag=True, help="Leave the terrain as the dice fell.")
@click.option("--require", multiple=True, metavar="T", help="At least one such face. Repeats.")
@click.option("--without", multiple=True, metavar="T", help="No such face. Repeats.")
@click.option(
    "--from", "start", type=options.FILE, metavar="LAYOUT", help="Fill each ? of a sketch."
)
@click.option("--reroll", metavar="CELLS", help="With --from, reopen cells: C3,D4:F6.")
@click.option(
    "--candidates",
    "count",
    type=options.Number(1, 24),
    metavar="N",
    help="One page of N maps to choose from.",
)
@click.option("--explain", is_flag=True, help="Print each roll and swap.")
@options.climate
@click.option("--band", type=options.choice(BANDS), help="The latitudes, for --method world.")
@options.printing
def command(start: Path | None, count: int | None, **given: Any) -> None:
    """Make a legal map from your tiles, with its sheet and checklist.

    \b
    Examples:
      mightytiles generate -i my-tiles.toml --players 5
      mightytiles generate -i core-box -i fork-sprue --shape island:50 --require fork
    """
    job = Job(given)
    if (given["shifted"] or given["read_as"]) and not start:
        option = "--shifted" if given["shifted"] else "--read-as"
        raise InputError(f"{option} says how to read a layout, so it needs --from.")
    request = Request(
        tiles=job.tiles,
        start=job.read(start, sketch=True) if start else None,
        balance=not given["no_balance"],
        climate=job.climate,
        **{name: given[name] for name in _AS_GIVEN},
    )
    if count:
        _candidates(job, request, count)
        return
    with console.progress("Making the map"):
        result = generate(request)
    assert result.layout.provenance.made is not None
    seed = result.layout.provenance.made.seed
    paths = job.save_map(result, f"map-{seed}")
    for line in result.explanation:
        console.say(line)
    views.show_made(result)
    console.say(f"Seed: {seed}")
    job.finish(paths)


def _candidates(job: Job, request: Request, count: int) -> None:
    from mightytiles.api.printing import candidate_caption, candidate_files

    with console.progress("Making the maps"):
        results = candidates(request, count)
    files = candidate_files(results, job.printing, job.notices) if job.wants_sheet else {}
    paths = job.save(files, "candidates") if files else []
    console.table([candidate_caption(result.layout) for result in results])
    console.say("Run the command again with the --seed of your choice, and without --candidates.")
    job.notices += [notice for result in results for notice in result.notices]
    job.finish(paths)
