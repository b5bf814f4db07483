"""The benchmark's groups for what could keep a user waiting: hopeless requests, and many rows."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.measure import IMPORTS, Row, cold, side_by_side
from benchmarks.trials import BOX
from mightytiles import Inventory, generate
from mightytiles.cli.main import run
from mightytiles.files.layout.writer import layout_toml

_HEXAGON = "generate --shape hexagon:61 --seed {}"
_BENDS = "40,bend 20,straight 1,mountain"
# The command, and the rows of its inventory. WOODS is a map of 4 × 4 woods.
HOPELESS = {
    "`grow` 16 tiles east by 5 one-sided straights": (
        "grow WOODS --tiles 5 --side E --seed 1",
        "16,woods 5,straight",
    ),
    "`hexagon:61` from 61 hairpins": (_HEXAGON, "61,hairpin"),
    "`hexagon:61` from 40 bends, 20 straights and a mountain": (_HEXAGON, _BENDS),
    "The same by `--method rulebook`": (f"{_HEXAGON} --method rulebook", _BENDS),
    "The same by `--method world`": (f"{_HEXAGON} --method world", _BENDS),
}


def hopeless_command(name: str, folder: Path) -> list[str]:
    """Write the request's files, and return its words."""
    command, rows = HOPELESS[name]
    tiles, woods = folder / "tiles.csv", folder / "woods.txt"
    tiles.write_text("\n".join(["count,front", *rows.split()]), encoding="utf-8")
    woods.write_text("woods woods woods woods\n" * 4, encoding="utf-8")
    words = [str(woods) if word == "WOODS" else word for word in command.split()]
    return [*words, "-i", str(tiles), "-o", str(folder)]


def hopeless(folder: Path) -> Iterator[Row]:
    for name in HOPELESS:
        command = ["-m", "mightytiles", *hopeless_command(name, folder)]
        ours, bare = cold([command, IMPORTS], 5, exit_codes=[(1, 3), (0,)])
        ratio = ours.median / bare.median
        yield (
            name,
            ours,
            f"Importing the four: {bare}",
            "10 times",
            f"{ratio:.1f} times",
            ratio <= 10,
        )


def row_a_tile(rows: int, owners: int = 9) -> Inventory:
    """The box's mix, with a note on each tile so that no two rows merge."""
    box = [stack for stack in BOX.stacks for _ in range(stack.count)]
    return Inventory(
        tuple(
            replace(box[7 * n % len(box)], count=1, owner=f"owner {n % owners}", note=f"tile {n}")
            for n in range(rows)
        )
    )


def many_rows(folder: Path) -> Iterator[Row]:
    held = {}
    for size in (700, 70):
        layout = generate(row_a_tile(size * 75 // 70), shape=f"hexagon:{size}", players=4, seed=1)
        (folder / f"{size}.toml").write_text(layout_toml(layout), encoding="utf-8")
        held[size] = layout.label(min(layout.faces))

    def job(command: str, sheet: bool, size: int, seed: int) -> None:
        options = {
            "edit": f"--hold {held[size]}=Red",
            "grow": f"--tiles {size // 20} --seed {seed}",
        }
        words = [command, str(folder / f"{size}.toml"), *options[command].split()]
        words += ["-o", str(folder / "out"), "--force", *["--no-sheet"] * (not sheet)]
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            code = run(words)
        assert code == 0, words

    for command in ("edit", "grow"):
        for sheet in (False, True):
            large, small = side_by_side([partial(job, command, sheet, n) for n in (700, 70)], 5)
            ratio = large.median / small.median
            name = f"`{command}`, 700 tiles, {'with' if sheet else 'without'} the sheet"
            yield name, large, f"70 tiles: {small}", "15 times", f"{ratio:.1f} times", ratio <= 15
