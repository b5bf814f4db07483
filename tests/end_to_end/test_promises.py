"""What a release has offered must keep working. Nothing in format1/ may be regenerated."""

import inspect
import json

import pytest

import mightytiles
from mightytiles.api.globes import zoom
from mightytiles.api.stocktaking import inventory_json
from mightytiles.files.disk import open_file
from mightytiles.files.globes import parse_globe
from mightytiles.files.layout.writer import layout_toml
from tests.support.helpers import ROOT, commands, text_of

SAVED = ROOT / "tests" / "format1"
ATTRIBUTES = {
    "Inventory": ["name", "total"],
    "Layout": ["title", "rules", "grid"],
    "Report": ["legal", "problems", "unchecked"],
    "Problem": ["code", "severity", "cells", "message"],
    "MightyTilesError": ["exit_code"],
}


def surface():
    for name in mightytiles.__all__:
        yield f"mightytiles.{name}"
        if inspect.isfunction(thing := getattr(mightytiles, name)):
            for place, argument in enumerate(inspect.signature(thing).parameters.values()):
                where = (
                    "keyword" if argument.kind is argument.KEYWORD_ONLY else f"argument {place + 1}"
                )
                default = "" if argument.default is argument.empty else f" = {argument.default!r}"
                yield f"mightytiles.{name} {where} {argument.name}{default}"
        for attribute in ATTRIBUTES.get(name, ()):
            if hasattr(thing, attribute) or attribute in thing.__annotations__:
                yield f"mightytiles.{name}.{attribute}"
    for path, command in commands():
        yield " ".join(["mightytiles", *path])
        for parameter in command.params:
            names = (
                parameter.opts
                if parameter.param_type_name == "option"
                else [parameter.human_readable_name]
            )
            for name in names:
                for choice in getattr(parameter.type, "choices", [""]):
                    yield " ".join(["mightytiles", *path, name, choice]).strip()


def test_the_public_surface_is_the_one_listed():
    listed, offered = set(text_of(SAVED / "surface.txt").splitlines()), set(surface())
    assert listed - offered == set(), "these were released, so they must stay"
    assert offered - listed == set(), "add these to surface.txt, if they are meant to be promises"


@pytest.mark.parametrize("name", ["campaign.toml", "fitted-world.toml", "zoom.toml"])
def test_layouts_open_whole(name):
    notices = []
    layout = mightytiles.read_layout(SAVED / name, notices=notices)
    assert notices == []
    assert mightytiles.validate(layout).legal
    assert layout.provenance.made.fingerprint == layout.fingerprint
    assert layout_toml(layout.with_tiles()) == text_of(SAVED / name)


@pytest.mark.parametrize("name", ["tiles.toml", "tiles.csv", "tiles.tsv", "tiles.xlsx"])
def test_inventories_open_whole(name):
    shown, expected = (
        inventory_json(mightytiles.read_inventory(SAVED / name)),
        json.loads(text_of(SAVED / "tiles.json")),
    )
    assert all(shown[key] == expected[key] for key in ("total", "tiles", "terrain"))


def test_a_globe_shows_the_same_at_every_address():
    globe = parse_globe(open_file(SAVED / "globe.toml"))
    for address, faces in json.loads(text_of(SAVED / "globe-insides.json")).items():
        assert " ".join(zoom(globe, address).layout.grid.values()) == faces, address
