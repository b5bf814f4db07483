"""What only Windows does. CI runs these under Wine."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from mightytiles import read_layout
from tests.support import seeded
from tests.support.helpers import contents, in_a_process, text_of, write

pytestmark = pytest.mark.skipif(os.name != "nt", reason="only Windows does this")
SHARE_NOTHING, SHARE_READING = 0, 1


@contextmanager
def held_open(path, sharing):
    """By another process, as Excel or a PDF viewer holds a file."""
    script = (
        f"import _winapi as w; w.CreateFile({path!r}, w.GENERIC_READ, {sharing}, 0, 3, 0, 0);"
        "print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as holder:
        assert holder.stdout.readline()
        try:
            yield
        finally:
            holder.communicate(b"\n")


def test_the_same_seeds_give_the_same_files_as_on_linux(cli):
    if not (linux := os.environ.get("MIGHTYTILES_LINUX_LAYOUTS")):
        pytest.skip("there are no layouts from Linux to compare")
    seeded.make_all()
    assert seeded.saved_in(linux).keys() == seeded.COMMANDS.keys()
    assert seeded.saved_in(".") == seeded.saved_in(linux)


@pytest.mark.parametrize("sharing", [SHARE_NOTHING, SHARE_READING])
@pytest.mark.parametrize(
    ("held", "command"),
    [
        ("map/sheet.pdf", "generate --seed 2 -o map --force"),
        ("map/layout.toml", "edit map/layout.toml --title New"),
        ("tiles.xlsx", "inventory add tiles.xlsx 2 fork woods"),
    ],
)
def test_a_file_that_is_open_elsewhere(cli, held, command, sharing):
    cli("generate --seed 1 -o map")
    cli("inventory new tiles.xlsx -i core-box")
    before = contents()
    with held_open(held, sharing):
        refusal = cli(command, code=2).err
    assert "open in another program" in refusal
    assert Path(held).name in refusal
    assert contents() == before
    cli(command)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "for a device") for name in ("CON", "nul", "aux.toml", "COM1.txt", "prn/a.toml")),
        *((name, "doesn't allow") for name in ("why?.toml", "a*.toml", "ab:c.toml", "map.", "a ")),
    ],
)
def test_names_that_windows_keeps_or_changes(cli, name, cause):
    write("a.txt", "woods")
    for command in ("generate --no-sheet -o", "validate a.txt --svg", "validate"):
        assert cause in cli(command, name, code=2).err
    assert list(Path().iterdir()) == [Path("a.txt")]


def test_words_are_not_expanded(cli):
    write("Who.txt", "")
    words = ["--title", "%PATH%", "--names", "~,Bo", "--no-sheet", "-o", "~/map"]
    assert (
        in_a_process("generate", *words, USERPROFILE=str(Path("home").absolute())).returncode == 0
    )
    in_a_process("edit", "home/map/layout.toml", "--no-sheet", "--note", "C3=$PATH")
    layout = read_layout("home/map/layout.toml")
    assert (layout.title, layout.players[0].name) == ("%PATH%", "~")
    assert "$PATH" in text_of("home/map/layout.toml")
    in_a_process("generate", "--title", "Who*", "--no-sheet", "-o", "star")
    assert read_layout("star/layout.toml").title == "Who*"


def test_redirected_output_is_in_the_code_page(cli):
    cli("inventory new a.toml -i core-box --owner", "Zoë Ёж")
    code_page = f"cp{ctypes.windll.kernel32.GetACP()}"
    shown = in_a_process("inventory", "show", "a.toml")
    assert "Zoë Ёж".encode(code_page, "replace") in shown.stdout
    assert b"\r\n" in shown.stdout
    assert b"\x1b" not in shown.stdout + shown.stderr
    exact = json.loads(in_a_process("inventory", "show", "a.toml", "--json").stdout)
    assert exact["tiles"][0]["owner"] == "Zoë Ёж"


IN_A_CONSOLE = """
import ctypes, msvcrt, os, pathlib, sys
from mightytiles.cli import console
kernel, mode, shown = ctypes.windll.kernel32, ctypes.c_ulong(), []
screen = os.open("CONOUT$", os.O_RDWR)
handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen))
kernel.SetConsoleMode(handle, 3)
if sys.argv[1] == "old":
    kernel.SetConsoleMode = lambda *_: 0

class Screen:
    encoding, write = "utf-8", lambda _, text: shown.append(text + "")
    fileno, isatty, flush = lambda _: screen, lambda _: True, lambda _: None

sys.stdout = Screen()
console.say("Legal.", "green")
kernel.GetConsoleMode(handle, ctypes.byref(mode))
pathlib.Path("seen").write_text(f"{mode.value} {''.join(shown)}")
"""


@pytest.mark.parametrize(
    ("age", "seen"), [("new", "7 \x1b[32mLegal.\x1b[0m\n"), ("old", "3 Legal.\n")]
)
def test_colour_only_where_the_console_turns_it_on(cli, monkeypatch, age, seen):
    monkeypatch.delenv("NO_COLOR", raising=False)
    command = [sys.executable, "-c", IN_A_CONSOLE, age]
    ran = subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    assert text_of("seen") == seen


@pytest.mark.skipif(os.name != "nt", reason="other shells expand a wildcard themselves")
def test_a_wildcard_names_several_inventories(cli):
    for name in ("ann.csv", "bo.csv"):
        Path(name).write_text("count,front\n3,woods", encoding="utf-8")
    assert "has 6 tiles" in cli("inventory show *.csv").out
