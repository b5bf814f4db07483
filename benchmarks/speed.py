"""Every speed and memory target, side by side in one run: python run.py benchmark [WORD]."""

import compileall
import io
import platform
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

from benchmarks.browser import clicks
from benchmarks.measure import IMPORTS, Row, Sample, cold, in_process, side_by_side
from benchmarks.one_file import one_file
from benchmarks.silences import hopeless, many_rows
from benchmarks.wants import wants, wants_against_cp_sat
from mightytiles import (
    GaveUpError,
    ImpossibleError,
    Inventory,
    Layout,
    generate,
    read_inventory,
    reopen_round,
    validate,
)
from mightytiles.api.printing import map_pdf, sheet_files
from mightytiles.chance import Dice
from mightytiles.cli.main import run
from mightytiles.climate.passes import flat_world
from mightytiles.climate.settings import Climate
from mightytiles.files.globes import globe_toml
from mightytiles.files.layout.writer import layout_toml
from mightytiles.globe.planet import make_globe
from mightytiles.grid.outlines import parse_shape
from mightytiles.model.printing import PrintOptions
from mightytiles.rules.report import Report
from mightytiles.search.rivers import rivers_for
from mightytiles.tiles.face import SHAPES, UNDECIDED, Face
from tests.support import trials
from tests.support.climates import BOARD
from tests.support.oversized import OVERSIZED, command_for
from tests.support.seasons import season_of

_RUN = ["-m", "mightytiles"]


def against_cp_sat(_folder: Path) -> Iterator[Row]:
    from benchmarks.cpsat import SETTINGS, MapModel

    for size, inventory in (
        (37, trials.BOX),
        (70, trials.TWO_BOXES),
        trials.STOCKS["148 from three boxes and two sprues"],
    ):
        rivers = rivers_for(size, 3)
        make = partial(_hexagon, size, inventory, rivers)
        empty = make(0).with_faces(dict.fromkeys(make(0).faces, UNDECIDED))

        def solve(
            settings: dict[str, object], seed: int, empty: Layout = empty, rivers: int = rivers
        ) -> None:
            assert MapModel(empty, rivers).solve(seed, **settings)

        works: list[Callable[[int], object]] = [make]
        works += [partial(solve, settings) for settings in SETTINGS]
        # A job of a millisecond is much slower after any pause, so neither way tells it all.
        for way, (ours, *solvers) in (
            ("taking turns", side_by_side(works, 41)),
            ("in a row", [in_process(work, 41) for work in works]),
        ):
            theirs = min(solvers, key=lambda sample: sample.median)
            ratio = theirs.median / ours.median
            yield (
                f"A legal map of {size} tiles, {way}",
                ours,
                f"CP-SAT: {theirs}",
                "",
                f"{ratio:.0f} times faster",
                None,
            )


def sketches(_folder: Path) -> Iterator[Row]:
    from benchmarks.cpsat import MapModel

    tally: Counter[str] = Counter()
    ours, theirs = Sample([]), Sample([])
    for seed in range(200):
        dice = Dice(seed)
        sketch = trials.blanked(trials.table_map(seed), (30, 50, 70, 85)[seed % 4], dice)
        # Random tiles dropped among the open cells make many of them impossible.
        faces = [turn for face in sketch.inventory.offers for turn in face.turns()]
        strays = dice.shuffled(sketch.undecided)[: dice.below(4)]
        sketch = sketch.with_faces({cell: dice.choice(faces) for cell in strays})
        start, answer = time.perf_counter(), "found"
        try:
            generate(start=sketch, seed=seed)
        except ImpossibleError:
            answer = "impossible"
        except GaveUpError:
            answer = "given up"
        middle = time.perf_counter()
        solved = MapModel(sketch).solve(seed, num_workers=2)
        ours.seconds.append(middle - start)
        theirs.seconds.append(time.perf_counter() - middle)
        assert solved is None or validate(solved).legal
        tally[answer] += 1
        tally["disagree"] += answer == ("impossible" if solved else "found")
    result = ", ".join(
        f"{tally[word]} {word}" for word in ("found", "impossible", "given up", "disagree")
    )
    holds = not tally["disagree"] and tally["given up"] <= 2
    yield (
        "200 random sketches",
        ours,
        f"CP-SAT: {theirs}",
        "none disagree, 1% given up",
        result,
        holds,
    )


def cold_starts(folder: Path) -> Iterator[Row]:
    making = [*_RUN, "generate", "--players", "4", "--seed", "{}", "-o", str(folder), "--force"]
    ours, bare, used = cold(
        [
            making,
            IMPORTS,
            ["-c", "import click, networkx, reportlab.pdfgen.canvas, svgwrite"],
        ],
        21,
    )
    for theirs, what in (
        (bare, "Importing the four"),
        (used, "The same, with `reportlab.pdfgen.canvas`"),
    ):
        ratio = ours.median / theirs.median
        yield (
            "`generate --players 4`, cold",
            ours,
            f"{what}: {theirs}",
            "2 times, 120 MB",
            f"{ratio:.2f} times",
            ratio <= 2 and ours.megabytes < 120,
        )
    ours, theirs = cold([["8" if word == "4" else word for word in making], IMPORTS], 21)
    usual, worst = ours.median / theirs.median, max(ours.seconds) / theirs.median
    yield (
        "`generate --players 8`, cold",
        ours,
        f"Importing the four: {theirs}",
        "4 times, and 10 at worst",
        f"{usual:.2f} times, and {worst:.2f}",
        usual <= 4 and worst <= 10,
    )
    ours, theirs = cold([[*_RUN, "--help"], ["-c", "import click"]], 21)
    ratio = ours.median / theirs.median
    yield (
        "`--help`",
        ours,
        f"Importing click: {theirs}",
        "2 times",
        f"{ratio:.2f} times",
        ratio <= 2,
    )


def scaling(_folder: Path) -> Iterator[Row]:
    stock = {size: read_inventory(f"core-box:{-(-size // 48)}") for size in (70, 700, 7000)}
    maps = {size: _hexagon(size, stock[size], None, 0) for size in stock}
    jobs = {
        "generate": (7000, lambda size, seed: _hexagon(size, stock[size], None, seed)),
        "validate": (
            7000,
            lambda size, _: validate(Layout.of(maps[size].faces, inventory=stock[size])),
        ),
        "sheet": (700, lambda size, _: sheet_files(maps[size], Report(()), PrintOptions(), [])),
    }
    for name, (size, job) in jobs.items():
        large, small = side_by_side([partial(job, n) for n in (size, size // 10)], 21, weigh=True)
        times, memory = large.median / small.median, large.megabytes / small.megabytes
        result = f"{times:.1f} times the time, {memory:.1f} the memory"
        yield (
            f"`{name}`, {size:,} tiles",
            large,
            f"{size // 10} tiles: {small}",
            "15 times",
            result,
            max(times, memory) <= 15,
        )


def atlas(_folder: Path) -> Iterator[Row]:
    stock, options = read_inventory("core-box:15"), PrintOptions(style="atlas")
    small, large = (_hexagon(size, stock, None, 0) for size in (70, 700))
    ours, sheet, larger = side_by_side(
        [
            lambda _: map_pdf(small, options, []),
            lambda _: sheet_files(small, Report(()), PrintOptions(), []),
            lambda _: map_pdf(large, options, []),
        ],
        21,
    )
    ratio, size = ours.median / sheet.median, len(map_pdf(small, options, []))
    result = f"{ratio:.2f} times, {size / 1000:.0f} kB"
    yield (
        "The atlas of 70 tiles",
        ours,
        f"Its sheet: {sheet}",
        "2 times, 1 MB",
        result,
        ratio <= 2 and size < 10**6,
    )
    ratio = larger.median / ours.median
    yield (
        "The atlas of 700 tiles",
        larger,
        f"70 tiles: {ours}",
        "15 times",
        f"{ratio:.1f} times",
        ratio <= 15,
    )


def rounds(folder: Path) -> Iterator[Row]:
    def close(text: str, _seed: int) -> None:
        (path := folder / "layout.toml").write_text(text, encoding="utf-8")
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            assert run(["round", str(path)]) == 0

    texts = (layout_toml(reopen_round(season_of(8, 150, count + 1))) for count in (30, 3))
    late, early = side_by_side([partial(close, text) for text in texts], 9)
    ratio = late.median / early.median
    yield (
        "`round` on 150 tiles after 30 rounds",
        late,
        f"After 3: {early}",
        "1.5 times",
        f"{ratio:.2f} times",
        ratio <= 1.5,
    )


def budgets(folder: Path) -> Iterator[Row]:
    (folder / "globe.toml").write_text(globe_toml(make_globe(20, 1, Climate())), encoding="utf-8")

    def refuse(faces: list[Face], seed: int) -> None:
        """The faces go round from the middle of an empty hexagon."""
        cells = parse_shape("hexagon:48").centred(Dice(seed))
        typed = dict.fromkeys(cells, UNDECIDED) | dict(zip(cells, faces, strict=False))
        with suppress(ImpossibleError):
            sketch = Layout.of(typed, inventory=trials.BOX).within_names()
            generate(start=sketch, seed=seed)
            raise AssertionError("that was meant to be impossible")

    walled = [Face("river", SHAPES["straight"]), *[UNDECIDED] * 6, *[Face("farmland")] * 12]
    [world] = cold([[*_RUN, "world", "--seed", "{}", "-o", str(folder), "--force"]], 5)
    [place] = cold([[*_RUN, "globe", "place", str(folder / "globe.toml"), "--seed", "{}"]], 5)
    measured = [
        (
            "A 70-tile map, rivers rolled",
            in_process(partial(_hexagon, 70, trials.TWO_BOXES, None), 200),
            0.005,
            0,
        ),
        (
            "A balanced map for 7 players",
            in_process(lambda seed: generate(players=7, seed=seed), 60),
            0.2,
            0,
        ),
        ("Refusing a walled-in river", in_process(partial(refuse, walled), 20), 1, 0),
        (
            "Refusing seven mountains from a box",
            in_process(partial(refuse, [Face("mountain")] * 7), 20),
            1,
            0,
        ),
        (
            "The passes for 80 × 50",
            in_process(lambda seed: [*flat_world(BOARD, Climate(), Dice(seed))], 20),
            0.3,
            0,
        ),
        ("`world`, cold, with its pictures", world, 5, 300),
        ("`globe place` on size 20, cold", place, 2, 150),
    ]
    refusals = []
    for name, (content, _) in OVERSIZED.items():
        (folder / name).write_bytes(content())
        refusals += cold([[*_RUN, *command_for(name), str(folder / name)]], 3, exit_codes=[(2,)])
    slowest = max(refusals, key=lambda sample: sample.median)
    slowest = slowest._replace(megabytes=max(sample.megabytes for sample in refusals))
    for name, sample, seconds, megabytes in [
        *measured,
        ("The slowest refusal of a limit, cold", slowest, 1, 200),
    ]:
        target = f"{1000 * seconds:,g} ms" + f", {megabytes} MB" * bool(megabytes)
        yield (
            name,
            sample,
            "",
            target,
            "",
            sample.median <= seconds and sample.megabytes <= megabytes,
        )


def _hexagon(size: int, inventory: Inventory, rivers: int | None, seed: int) -> Layout:
    return generate(inventory, shape=f"hexagon:{size}", rivers=rivers, seed=seed)


def main(word: str = "") -> None:
    # As an installed copy would be; the libraries that it is compared with are compiled too.
    compileall.compile_dir(Path(__file__).parent.parent / "mightytiles", quiet=1)
    machine = f"{platform.system()}, {platform.machine()}"
    print(f"Python {platform.python_version()} and OR-Tools {version('ortools')} on {machine}\n")
    print("| Work | Median (worst) | Against | Target | Result |\n|---|---|---|---|---|")
    for group in (
        cold_starts,
        scaling,
        atlas,
        rounds,
        clicks,
        one_file,
        budgets,
        hopeless,
        many_rows,
        against_cp_sat,
        sketches,
        wants,
        wants_against_cp_sat,
    ):
        with tempfile.TemporaryDirectory() as folder:
            for *cells, result, holds in group(Path(folder)) if word in group.__name__ else ():
                verdict = ": ".join(
                    filter(None, [{True: "holds", False: "**missed**", None: ""}[holds], result])
                )
                print(f"| {' | '.join(map(str, cells))} | {verdict} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
