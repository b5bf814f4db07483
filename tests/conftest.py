from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from mightytiles.cli.main import run
from tests.support.server import Server

pytest.register_assert_rewrite("tests.support.printed")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=80,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run a command in an empty folder, and check its exit code. Words split at spaces;
    further arguments are passed whole."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MIGHTYTILES_DEBUG", "1")

    def call(words, *more, code=0):
        capsys.readouterr()
        ran = Ran(run([*words.split(), *map(str, more)]), *capsys.readouterr())
        assert code is None or ran.code == code, ran.out + ran.err
        return ran

    return call


@pytest.fixture(scope="module")
def server():
    running = Server()
    yield running
    running.stop()
