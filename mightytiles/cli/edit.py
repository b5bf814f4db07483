from pathlib import Path
from typing import Any

import click

from mightytiles.api.checking import refuse_if_illegal, validate
from mightytiles.api.editing import ACTIONS, edit, makes_worse, parse_edits
from mightytiles.api.results import Result
from mightytiles.cli import console, options, views
from mightytiles.cli.job import Job
from mightytiles.errors import InputError
from mightytiles.files.disk import open_file, write_files
from mightytiles.files.layout.writer import layout_toml
from mightytiles.files.paths import real
from mightytiles.model.players import with_players
from mightytiles.plan import remarks
from mightytiles.words import savable

_HELP = {
    "clear": "Take the flag and the markers off.",
    "unmark": "Take one marker off.",
    "set": "Lay this face; . takes the tile away.",
    "flip": "Turn the tile over.",
    "turn": "Turn a river one edge clockwise; C3=2 for two.",
    "swap": "Exchange two tiles. What stands on them stays put.",
    "hold": "Say who holds the cell.",
    "capital": "Move a player's capital here.",
    "mark": "Add a castle, city, mine, or any other word.",
    "name": "Name the place.",
    "note": "Keep a note on it.",
}
_actions = options.together(
    *(
        click.option(
            f"--{action}",
            multiple=True,
            metavar=f"C3{example}".replace(" ", "_"),
            help=_HELP[action],
        )
        for action, example in ACTIONS.items()
    )
)


@click.command()
@options.layout
@options.names
@_actions
@options.anyway
@options.reading
@options.printing
def command(path: Path, anyway: bool, **given: Any) -> None:
    """Change a layout's tiles, flags and markers. The old file is kept as a .bak.

    Each option repeats, and they take effect in the order below. All but --swap take a list of
    cells too.

    \b
    Example:
      mightytiles edit layout.toml --hold C3,D3=Red --mark C3=castle
    """
    job, reading = Job(given), open_file(path)
    old = job.read(reading)
    edits = [
        each
        for action in ACTIONS
        for text in given[action]
        for each in parse_edits(old, action, savable(text))
    ]
    if not (edits or any(given[key] for key in ("names", "title", "sources", "rules", "shifted"))):
        raise InputError("Say what to change, such as --set C3=woods. --help lists the ways.")
    new, notices = edit(with_players(old, None, given["names"]), edits)
    result = Result(new, validate(new))
    job.notices += notices
    if not (anyway or result.report.legal) and makes_worse(old, new):
        refuse_if_illegal(result.report, f"{path} was not changed. To save it so, add --anyway.")
    folder: Path = given["output"] or path.parent
    in_place = reading.kind == "toml" and real(folder) == real(path.parent)
    target = path if in_place else folder / "layout.toml"
    text = layout_toml(result.layout)
    files = {folder / name: data for name, data in job.printed(result).items()}
    files[target] = reading.encode_like_the_original(text) if in_place else text.encode()
    paths = write_files(files, [target], given["force"], {path: reading.data} if in_place else {})
    views.show_changes(old, result.layout, job.printing.order)
    views.show_verdict(result.report)
    if reading.kind != "toml":
        job.notices.append(f"{path} is as it was. From now on, edit {target}.")
    if not old.inventory.stacks:
        console.notify(remarks.stock_notes(old))
    job.finish(paths)
