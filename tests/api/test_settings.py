"""A setting is declared once, and each front only words it."""

import inspect
from dataclasses import dataclass
from typing import Annotated

import click
import pytest

import mightytiles
from mightytiles.api.exporting import ExportRequest
from mightytiles.api.growing import GrowRequest
from mightytiles.api.repairing import RepairRequest
from mightytiles.api.worlds import WorldRequest
from mightytiles.cli import options
from mightytiles.cli.job import Command
from mightytiles.cli.voice import flag_for
from mightytiles.making.request import MapRequest
from mightytiles.settings import whole
from mightytiles.web import make_jobs
from mightytiles.web.jobs import dispatch
from tests.support.helpers import commands

REQUESTS = {
    "generate": MapRequest,
    "grow": GrowRequest,
    "repair": RepairRequest,
    "world": WorldRequest,
    "export": ExportRequest,
}


@dataclass(frozen=True)
class WithLakes(MapRequest):
    great_lakes: Annotated[int | None, whole(0, 5)] = None


@pytest.mark.parametrize("job", REQUESTS)
def test_every_setting_has_a_flag_and_a_keyword(job):
    flags = {each.name: each.opts for each in dict(commands())[job,].params}
    keywords = inspect.signature(getattr(mightytiles, job)).parameters
    for name, (_, default) in REQUESTS[job].settings().items():
        assert flags[name] == [flag_for(name)]
        assert keywords[name].default in (default, None)


def test_a_new_setting_gets_its_flag_from_a_line_of_help(monkeypatch):
    monkeypatch.setitem(options.HELP, "great_lakes", "N = How many lakes.")

    @click.command(cls=Command)
    @options.of(WithLakes)
    def command(job):
        return job.request(WithLakes)

    assert "--great-lakes N How many lakes." in " ".join(
        command.get_help(click.Context(command)).split()
    )
    request = command.main(["--great-lakes", "3", "--seed", "1"], standalone_mode=False)
    assert request.chosen() == {"great_lakes": 3, "seed": 1}
    with pytest.raises(mightytiles.InputError, match=r"^--great-lakes: expected .* 0 to 5"):
        command.main(["--great-lakes", "6"], standalone_mode=False)


def test_a_new_setting_is_read_from_the_page(monkeypatch):
    monkeypatch.setattr(make_jobs, "MapRequest", WithLakes)
    [made] = dispatch("make", {"great_lakes": "3", "players": 2, "seed": 1})["layouts"]
    assert "--great-lakes 3" in made
    assert "Great lakes" in dispatch("make", {"great_lakes": "6"})["error"]
