from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mightytiles.api import stocktaking
from mightytiles.api.inputs import load_tiles
from mightytiles.cli import console, options
from mightytiles.cli.dialogue import Dialogue
from mightytiles.cli.job import Job
from mightytiles.errors import InputError
from mightytiles.files.disk import open_file, write_files, write_pictures
from mightytiles.files.inventories import inventory_bytes, parse_inventory
from mightytiles.files.notation import parse_tile_face
from mightytiles.files.paths import exists
from mightytiles.files.reading import Reading
from mightytiles.files.stack_rows import parse_back
from mightytiles.files.values import as_count
from mightytiles.sheet.remarks import ESTIMATE, HOW_TO_ENTER
from mightytiles.shell import shell_word
from mightytiles.tiles.inventory import Inventory, Stack
from mightytiles.words import counted

_file = click.argument("path", metavar="FILE", type=options.FILE)
_owner = click.option("--owner", default="", metavar="NAME", help="Whose tiles they are.")
_stack = options.together(
    _file,
    click.argument("count"),
    click.argument("front"),
    click.argument("back", default=""),
    _owner,
)


@click.group()
def command() -> None:
    """Enter your tiles, and see what they can make.

    \b
    Example:
      mightytiles inventory new my-tiles.toml
    """


@command.command()
@_file
@options.inventory
@_owner
@options.force
def new(path: Path, owner: str, force: bool, **given: Any) -> int:
    """Enter your tiles by answering questions, or copy them from -i with none.

    FILE ends in .toml, .csv, .tsv or .xlsx.

    \b
    Examples:
      mightytiles inventory new my-tiles.toml
      mightytiles inventory new club.xlsx -i core-box:2
    """
    inventory_bytes(Inventory(), str(path))  # refuse a wrong name before the questions, not after
    if exists(path) and not force and not given["sources"]:
        raise InputError(
            f"{path} already exists. Use `inventory add`, or add --force to start again."
        )
    tiles, dialogue = Job(given).tiles, Dialogue()
    inventory = tiles.inventory if tiles else dialogue.run()
    if not inventory.stacks:
        console.say("No tiles were entered, so nothing was saved.")
        return 130 if dialogue.interrupted else 0
    stacks = tuple(replace(stack, owner=stack.owner or owner) for stack in inventory.stacks)
    data = inventory_bytes(replace(inventory, stacks=stacks), str(path))
    try:
        write_files({path: data}, [path], force)
    except InputError:
        if not tiles:  # the answers took minutes, so they mustn't vanish
            console.write(inventory_bytes(inventory, ".toml").decode())
        raise
    console.say(f"Wrote {path}, with {counted(inventory.total, 'tile')}.")
    console.say(f"To make a map from them: mightytiles generate -i {shell_word(str(path))}")
    console.notify([ESTIMATE] * any(stack.estimate for stack in stacks))
    return 130 if dialogue.interrupted else 0


@command.command(context_settings={"ignore_unknown_options": True})
@_stack
@click.option("--note", default="", help="A note for the pick list.")
def add(path: Path, **given: str) -> None:
    """Add COUNT tiles to a file, and keep its comments and order.

    \b
    Example:
      mightytiles inventory add my-tiles.toml 2 fork woods
    """
    _change(path, given, adding=True)


@command.command(context_settings={"ignore_unknown_options": True})
@_stack
def remove(path: Path, **given: str) -> None:
    """Take COUNT tiles out of a file, and keep its comments and order.

    \b
    Example:
      mightytiles inventory remove my-tiles.toml 1 bend plains
    """
    _change(path, given, adding=False)


@command.command()
@click.argument("sources", metavar="INV...", nargs=-1, required=True)
@options.as_json
@click.option("--pdf", type=options.FILE, metavar="FILE", help="Print a tally sheet, to count on.")
@options.paper
@options.mono
@options.font
def show(sources: tuple[str, ...], as_json: bool, pdf: Path | None, **given: Any) -> None:
    """List the tiles of files and built-in sets, and what they can make.

    \b
    Example:
      mightytiles inventory show core-box:2 fork-sprue --pdf tally.pdf
    """
    job = Job(given)
    tiles = load_tiles(sources, job.notices, may_be_empty=True)
    assert tiles is not None
    inventory = tiles.inventory
    if as_json:
        console.say_json(stocktaking.inventory_json(inventory))
    else:
        _describe(inventory)
    if pdf:
        from mightytiles.api.printing import look_for  # reportlab is slow to import
        from mightytiles.sheet.forms import tally_sheet

        booklet = tally_sheet(inventory, job.printing.paper, look_for(job.printing))
        write_pictures({pdf: booklet.finished(job.notices)})
        console.say(f"Wrote {pdf}", error=as_json)
    job.notify(*[f"{ESTIMATE} {HOW_TO_ENTER}"] * any(stack.estimate for stack in inventory.stacks))


def _describe(inventory: Inventory) -> None:
    if inventory.name:
        console.say(inventory.name)
    rows = [["Count", "Front", "Back", "Owner", "Note"]]
    for stack in inventory.stacks:
        note = "; ".join(filter(None, ["estimate" * stack.estimate, stack.note]))
        rows.append([str(stack.count), str(stack.front), str(stack.back or "-"), stack.owner, note])
    console.table(rows)
    console.say()
    console.say("The most of each face that can show at once:")
    console.table(
        [("", face, str(n)) for face, n in stocktaking.most_of_each_face(inventory).items()]
    )
    console.say()
    console.say(stocktaking.capacity(inventory))
    for warning in stocktaking.warnings_for(inventory):
        console.say(f"Warning: {warning}", "yellow")


def _change(path: Path, given: dict[str, str], adding: bool) -> None:
    from mightytiles.files import inventory_edits  # tomlkit is slow to import

    reading = open_file(path)
    known = parse_inventory(reading).classes
    console.notify(reading.notices)
    faces = parse_tile_face(given["front"], known), parse_back(given["back"], known)
    stack = Stack(as_count(given["count"]), *faces, given["owner"].strip(), given.get("note", ""))
    change = inventory_edits.with_tiles_added if adding else inventory_edits.with_tiles_removed
    data = change(reading, stack)
    write_files({path: data}, changing={path: reading.data})
    total = counted(parse_inventory(Reading(reading.name, data)).total, "tile")
    console.say(
        f"{'Added' if adding else 'Removed'} {stack.count} × {stack.in_words()}. "
        f"{path} has {total}."
    )
