"""The wants' targets: the club's example, the solvable corpus, and CP-SAT's second opinion."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.measure import IMPORTS, Row, Sample, cold
from mightytiles import GaveUpError, ImpossibleError, generate
from mightytiles.api.generating import empty_map
from mightytiles.chance import Dice
from mightytiles.grid.outlines import parse_shape
from mightytiles.rules.wants.reading import read_wants
from tests.support import wanted

_REQUESTS, _SOLVER_SECONDS = 200, 20
_STATED = ("no", "exactly", "between", "at least", "third", "apart")


def wants(folder: Path) -> Iterator[Row]:
    making = ["-m", "mightytiles", *wanted.EXAMPLE, "--seed", "{}", "-o", str(folder), "--force"]
    ours, theirs = cold([making, IMPORTS], 21)
    usual, worst = ours.median / theirs.median, max(ours.seconds) / theirs.median
    yield (
        "The club's example, cold",
        ours,
        f"Importing the four: {theirs}",
        "6 times, and 12 at worst",
        f"{usual:.2f} times, and {worst:.2f}",
        usual <= 6 and worst <= 12,
    )
    times, tally, kinds = Sample([]), Counter[str](), Counter[str]()
    for request, its_kinds in map(wanted.solvable, range(_REQUESTS)):
        tally[_answer(request, times)] += 1
        kinds.update(its_kinds)
    yield (
        f"{_REQUESTS} solvable requests, with each kind of want in {min(kinds.values())} or more",
        times,
        "",
        "97% found, none impossible",
        _told(tally),
        100 * tally["found"] >= 97 * _REQUESTS and not tally["impossible"],
    )


def wants_against_cp_sat(_folder: Path) -> Iterator[Row]:
    from benchmarks.cpsat import SETTINGS, MapModel

    ours, theirs, tally = Sample([]), Sample([]), Counter[str]()
    for seed in range(_REQUESTS):
        request = _stated(seed)
        tally[answer := _answer(request, ours)] += 1
        sketch = empty_map(parse_shape(request["shape"]), seed, request["inventory"])
        fastest = float(_SOLVER_SECONDS)
        for settings in SETTINGS:
            start = time.perf_counter()
            with suppress(TimeoutError):
                model = MapModel(sketch, wants=read_wants(request["want"], sketch.inventory))
                solved = model.solve(seed, max_time_in_seconds=fastest, **settings)
                fastest = min(fastest, time.perf_counter() - start)
                assert not solved or all(wanted.holds(solved, want) for want in request["want"])
                tally["disagree"] += answer == ("impossible" if solved else "found")
        theirs.seconds.append(fastest)
    faster = sum(mine < its for mine, its in zip(ours.seconds, theirs.seconds, strict=True))
    yield (
        f"{_REQUESTS} requests for counts, thirds and spacing",
        ours,
        f"CP-SAT: {theirs}",
        "none disagree, faster on 95%",
        f"{_told(tally)}, {tally['disagree']} disagree; faster on {faster}",
        not tally["disagree"] and 100 * faster >= 95 * _REQUESTS,
    )


def _stated(seed: int) -> dict[str, Any]:
    """A solvable request that the model can state. Every fourth gets a stray want or two."""
    stocks = [
        (stock, shapes) for stock, shapes in wanted.STOCKS if stock.offers.keys() <= wanted.EVERYDAY
    ]
    request: dict[str, Any] = wanted.solvable(seed, _STATED, stocks, has_players=False).request
    dice, names = Dice(seed), ("woods", "swamp", "mountain", "farmland", "bend", "river")
    for _ in range(1 + dice.below(2) if seed % 4 == 3 else 0):
        forms = f"{dice.below(16)} T", f"T in {dice.choice(wanted.SIDES)}", "no T", "T apart 3"
        request["want"].append(dice.choice(forms).replace("T", dice.choice(names)))
    return request


def _answer(request: dict[str, Any], times: Sample) -> str:
    start = time.perf_counter()
    try:
        layout = generate(**request)
    except ImpossibleError:
        return "impossible"
    except GaveUpError:
        return "given up"
    finally:
        times.seconds.append(time.perf_counter() - start)
    assert all(wanted.holds(layout, want) for want in request["want"]), request
    return "found"


def _told(tally: Counter[str]) -> str:
    return ", ".join(f"{tally[word]} {word}" for word in ("found", "impossible", "given up"))
