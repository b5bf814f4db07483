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
from mightytiles.files.inventory.rows import STACK_KEYS, in_columns, parse_back
from mightytiles.files.inventory.whole import inventory_as_written, inventory_bytes
from mightytiles.files.paths import exists, real
from mightytiles.files.tables.sheet import WouldLoseError
from mightytiles.plan.remarks import ESTIMATE, HOW_TO_ENTER
from mightytiles.shell import shell_word
from mightytiles.tiles.inventory import Inventory, Stack
from mightytiles.tiles.notation import parse_tile_face
from mightytiles.values import as_count, as_text
from mightytiles.words import counted, listed, savable

_file = click.argument("path", metavar="FILE", type=options.FILE)
_owner = click.option("--owner", default="", metavar="NAME", help="Whose tiles they are.")
_stack = options.together(
    _file,
    click.argument("count"),
    click.argument("front"),
    click.argument("back", default=""),
    _owner,
    click.option(
        "-o", "--output", type=options.FILE, metavar="NEW", help="Save the result as a new file."
    ),
    options.force,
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
    stacks = tuple(
        replace(stack, owner=stack.owner or savable(owner)) for stack in inventory.stacks
    )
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
def add(path: Path, **given: Any) -> None:
    """Add COUNT tiles to a file, and keep its comments and order.

    \b
    Example:
      mightytiles inventory add my-tiles.toml 2 fork woods
    """
    _change(path, given, adding=True)


@command.command(context_settings={"ignore_unknown_options": True})
@_stack
def remove(path: Path, **given: Any) -> None:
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
        pooled = f"{len(sources)} inventories together: {listed(sources)}"
        _describe(inventory, pooled if len(sources) > 1 else inventory.name)
    if pdf:
        from mightytiles.api.printing import look_for  # reportlab is slow to import
        from mightytiles.sheet.forms import tally_sheet

        booklet = tally_sheet(inventory, job.printing.paper, look_for(job.printing))
        write_pictures({pdf: booklet.finished(job.notices)})
        console.say(f"Wrote {pdf}", error=as_json)
    job.notify(*[f"{ESTIMATE} {HOW_TO_ENTER}"] * any(stack.estimate for stack in inventory.stacks))


def _describe(inventory: Inventory, heading: str) -> None:
    if heading:
        console.say(heading)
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


def _change(path: Path, given: dict[str, Any], adding: bool) -> None:
    from mightytiles.files.inventory import edits  # tomlkit is slow to import

    reading = open_file(path)
    old = Inventory() if edits.is_blank(reading) else inventory_as_written(reading)
    console.notify(reading.notices)
    row = in_columns({key: savable(given.get(key, "")) for key in STACK_KEYS[:5]})
    stack = Stack(
        as_count(row["count"]),
        parse_tile_face(row["front"], old.classes),
        parse_back(row["back"], old.classes),
        as_text(row["owner"]),
        as_text(row["note"]),
        row.get("clips", False),
    )
    change = (
        edits.adding(old.stacks, stack) if adding else edits.removing(reading, old.stacks, stack)
    )
    target: Path = given["output"] or path
    in_place = real(target) == real(path)
    try:
        if target.suffix.lower() != path.suffix.lower():
            raise WouldLoseError("it is another kind of file")
        data = edits.rewritten(reading, old, change)
    except WouldLoseError as error:
        if in_place:
            ending = path.suffix if path.suffix.lower() in (".toml", ".csv", ".tsv") else ".xlsx"
            new = shell_word(str(path.with_name(f"{path.stem}-new{ending}")))
            raise InputError(
                f"{path} was not changed: {error}. Make the change there by hand, or save the "
                f"tiles as a new file: add -o {new}"
            ) from None
        data = inventory_bytes(change.applied_to(old), str(target))
        console.notify([f"{target} has the tiles, but nothing else of {path}."])
    changing = {target: reading.data} if in_place else {}
    _, *backup = write_files({target: data}, [target], given["force"], changing)
    console.say(
        f"{'Added' if adding else 'Removed'} {stack.count} × {stack.in_words()}. "
        f"{target} has {counted(change.applied_to(old).total, 'tile')}."
    )
    for kept in backup:
        console.say(f"The old file is kept as {kept}")
