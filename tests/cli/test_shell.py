"""Commands that we print are pasted into each real shell that is installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mightytiles import read_layout, shell
from mightytiles.shell import shell_word
from tests.support.helpers import text_of, write

SHELLS = (
    {"cmd": "/q", "powershell": "-NoProfile -Command -"}
    if os.name == "nt"
    else {"sh": "", "bash": "--norc -i", "pwsh": "-NoProfile -Command -"}
)
PORTABLE = [
    *("Grom's Waaagh!", "Go! Go!", "My Tiles.toml", "Ann,Bo", "@home", "R&D", "a^b", "a|b>c"),
    *("#1", "~", "*", "(a);{b}", "-a.b", "a=b", "007", "1kb", "core-box:2", "river:NE-SE"),
]
UNPORTABLE = ["$HOME", "%PATH%", "Go!Go", "Go!!", 'a "b"', "a “b”", "a`b", "a\\", "a\nb"]


@pytest.fixture(params=SHELLS)
def words_seen(request, tmp_path, monkeypatch):
    """What a program is given, when the words are typed after its name."""
    name, found = request.param, shutil.which(request.param)
    if not found or (name == "powershell" and "WINEPREFIX" in os.environ):  # Wine's is a stub
        pytest.skip(f"{name} is not installed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("HISTFILE", "history")
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    monkeypatch.setenv("POWERSHELL_UPDATECHECK", "Off")
    monkeypatch.setenv("PROMPT", "$G")
    if name != "cmd":
        monkeypatch.delenv("PROMPT")
    write("show.py", "import json, sys\nwith open('seen', 'w') as f: json.dump(sys.argv[1:], f)")

    def typed(words):
        line = f"{Path(sys.executable).name} show.py {words}\nexit\n"
        command = [found, *SHELLS[name].split()]
        subprocess.run(command, input=line, text=True, capture_output=True, start_new_session=True)
        return json.loads(text_of("seen"))

    return typed


def test_one_spelling_suits_every_shell(words_seen):
    assert words_seen(" ".join(shell_word(text, "TITLE") for text in PORTABLE)) == PORTABLE


def test_paths_are_spelt_for_this_system(words_seen):
    paths = [str(Path("maps", name)) for name in ("a.toml", "My Tiles", "$5", "a`b", "5%", "a!b")]
    assert words_seen(" ".join(map(shell_word, paths))) == paths


@pytest.mark.parametrize("text", UNPORTABLE)
def test_a_stand_in_where_shells_differ(text):
    assert shell_word(text, "TITLE") == "TITLE"


def test_powershell_gets_single_quotes(monkeypatch):
    monkeypatch.delenv("PROMPT", raising=False)
    assert shell._path_on_windows(r"C:\Bo's $5.toml") == r"'C:\Bo''s $5.toml'"


def test_the_saved_command_remakes_the_map(cli, words_seen):
    cli("generate --no-sheet -o first --names Ann,Bo --title", "Grom's Waaagh!")
    command = read_layout("first/layout.toml").provenance.made.command
    cli("", *words_seen(command.removeprefix("mightytiles ")), "--no-sheet", "-o", "again")
    assert text_of("again/layout.toml") == text_of("first/layout.toml")


def test_the_hint_names_the_file(cli, words_seen):
    hint = cli("inventory new -i core-box", "My Tiles.toml").out.partition(": mightytiles ")[2]
    assert words_seen(hint.strip()) == ["generate", "-i", "My Tiles.toml"]


def test_the_saved_command_has_stand_ins_for_what_shells_differ_on(cli):
    cli("inventory new mine.toml -i core-box")
    cli("generate -o map -i mine.toml:2 --names A$,B --title 100%")
    for word in ("-i MY-TILES", "--title TITLE", "--names NAMES"):
        assert word in text_of("map/layout.toml")
