"""Maps that must come out the same on every system. Run with a folder's name, it saves them."""

import contextlib
import io
import os
import sys
from pathlib import Path

from mightytiles.cli.main import run

LAYOUTS = Path(__file__).resolve().parents[2] / "layouts"
# Each is run in turn, into a folder of its name.
COMMANDS = {
    "aasen": "generate -i core-box --seed 12 --names Zoë,Ёж,Bo,Di --title Grom's_100%",
    "sweep": "generate -i core-box --shape rectangle:8x6 --fill sweep --seed 7",
    "rulebook": "generate -i core-box:2 --method rulebook --players 5 --seed 3",
    "climate": "generate -i core-box:2 --method world --shape island:60 --seed 4",
    "grown": "grow aasen/layout.toml -i core-box:2 --players 6 --seed 5",
    "repaired": "repair two-slips.txt -i core-box",
    "world": "world --shape rectangle:40x25 --seed 6",
    "globe": "globe new --size 6 --seed 8",
    "zoom": "globe zoom globe/globe.toml 3-1/0.3.3 -i core-box:2 --players 4",
}


def saved_in(folder):
    return {path.parent.name: path.read_bytes() for path in Path(folder).glob("*/*.toml")}


def make_all():
    Path("two-slips.txt").write_bytes((LAYOUTS / "two-slips.txt").read_bytes())
    for name, command in COMMANDS.items():
        with contextlib.redirect_stdout(said := io.StringIO()), contextlib.redirect_stderr(said):
            assert run([*command.split(), "--no-sheet", "-o", name]) == 0, said.getvalue()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    os.chdir(sys.argv[1])
    make_all()
