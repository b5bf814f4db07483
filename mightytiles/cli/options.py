"""The options that recur. Each is declared once, so it means the same in every command."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from mightytiles.cli.path_type import TypedPath
from mightytiles.climate.settings import CHOICES
from mightytiles.limits import MAX_PLAYERS, MAX_SEED
from mightytiles.rules.rule_sets import RULE_SETS
from mightytiles.sheet.options import ORDERS, PAPERS
from mightytiles.words import savable

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[F], F]
FILE = TypedPath()


class Number(click.IntRange):
    name = "whole number"


def choice(words: Iterable[str]) -> "click.Choice[str]":
    return click.Choice(tuple(words), case_sensitive=False)


def together(*decorators: Decorator[Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _text(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    return value and savable(value)


def _names(_ctx: click.Context, _param: click.Parameter, value: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in savable(value).split(",")) if value else ()


layout = click.argument("path", metavar="LAYOUT", type=FILE)
inventory = click.option(
    "-i",
    "--inventory",
    "sources",
    multiple=True,
    metavar="INV",
    help="Your tiles: a file, core-box or fork-sprue, with :N for copies. Repeat to pool.",
)
reading = together(
    inventory,
    click.option("--rules", type=choice(RULE_SETS), help="Use these rules, not the layout's."),
    click.option("--shifted", type=choice(["odd", "even"]), help="Which rows sit to the right."),
    click.option(
        "--read-as", multiple=True, metavar="WORD=TERRAIN", help="What an unknown word means."
    ),
)
seed = click.option(
    "--seed",
    type=Number(0, MAX_SEED),
    metavar="N",
    help="The same seed gives the same result.",
)
shape = click.option("--shape", metavar="SHAPE", help="rectangle:8x6, hexagon:37 or island:50.")
names = click.option("--names", metavar="A,B", callback=_names, help="The new players' names.")
players = together(
    click.option(
        "--players", type=Number(1, MAX_PLAYERS), metavar="N", help="How many players in all."
    ),
    names,
)
terrain = click.option("--terrain", metavar="T", help="Only places of this terrain.")
count = click.option(
    "--count", type=Number(1, 20_000), default=1, metavar="K", help="How many to draw."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for other programs.")
anyway = click.option("--anyway", is_flag=True, help="Go ahead even if the map is not legal.")
force = click.option("--force", is_flag=True, help="Replace a saved file that is in the way.")
folder = click.option("-o", "--output", type=FILE, metavar="DIR", help="The folder to write to.")
output = together(folder, force)
climate = together(
    *(
        click.option(f"--{name}", type=choice(CHOICES[name]), help=what)
        for name, what in {
            "land": "How much land there is.",
            "temperature": "Warm worlds have more desert.",
            "climate": "Wet worlds have more swamp and jungle.",
            "age": "Old worlds have more mountains.",
            "coast": "The shape of the land masses.",
        }.items()
    )
)
paper = click.option(
    "--paper", type=choice(PAPERS), default="a4", help="The paper size; a4 unless given."
)
mono = click.option("--mono", is_flag=True, help="Black and white, with little ink.")
font = click.option("--font", type=FILE, metavar="TTF", help="A font for other alphabets.")
order = click.option(
    "--order", type=choice(ORDERS), default="rows", help="Build row by row, or rivers first."
)
title = click.option("--title", callback=_text, help="The map's title.")
no_sheet = click.option("--no-sheet", is_flag=True, help="Save the map, and print nothing.")
picture = together(title, paper, mono, font)
sheet = together(
    picture,
    click.option("--brief", is_flag=True, help="Only the map and the checklist, on two pages."),
    order,
    click.option("--tile-mm", type=float, metavar="MM", help="A tile's width across the flats."),
    click.option("--show-wish", is_flag=True, help="Show a fitted map beside its wish."),
)
printing = together(sheet, no_sheet, output)
