"""Clocks and gauges. Peak memory comes from wait4, so this needs Linux or macOS."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

# (work, measured, against, target, result, whether the target holds)
Row = tuple[str, object, object, str, str, bool | None]
IMPORTS = ["-c", "import click, networkx, reportlab, svgwrite"]
# A child inherits its parent's peak memory, so a small process starts it, not this large one.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


class Sample(NamedTuple):
    seconds: list[float]
    megabytes: float = 0

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def __str__(self) -> str:
        def ms(seconds: float) -> str:
            return f"{1000 * seconds:,.{int(seconds < 0.1)}f}"

        memory = f", {self.megabytes:.{int(self.megabytes < 20)}f} MB" if self.megabytes else ""
        return f"{ms(self.median)} ms ({ms(max(self.seconds))}){memory}"


def side_by_side(
    works: Sequence[Callable[[int], object]], runs: int, weigh: bool = False
) -> list[Sample]:
    """Each work takes a seed. They take turns, to share any noise, after one run for imports."""
    seconds: list[list[float]] = [[] for _ in works]
    for seed in range(runs + 1):
        for work, times in zip(works, seconds, strict=True):
            start = time.perf_counter()
            work(seed)
            times.append(time.perf_counter() - start)
    return [
        Sample(t[1:], _peak(work) if weigh else 0) for work, t in zip(works, seconds, strict=True)
    ]


def in_process(work: Callable[[int], object], runs: int) -> Sample:
    return side_by_side([work], runs)[0]


def _peak(work: Callable[[int], object]) -> float:
    tracemalloc.start()
    work(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def cold(
    commands: Sequence[Sequence[str]], runs: int, exit_codes: Sequence[Collection[int]] = ()
) -> list[Sample]:
    """Python's arguments, with {} for the seed. The commands take turns, to share any noise."""
    seconds: list[list[float]] = [[] for _ in commands]
    peaks = [0.0] * len(commands)
    for seed in range(runs + 1):
        for number, command in enumerate(commands):
            words = [word.replace("{}", str(seed)) for word in command]
            launch = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *words]
            taken, peak, code = subprocess.check_output(launch, text=True).split()
            assert int(code) in (exit_codes[number] if exit_codes else (0,)), (words, code)
            if seed:  # the first round fills the disk cache
                seconds[number].append(float(taken))
                unit = 2**20 if sys.platform == "darwin" else 2**10
                peaks[number] = max(peaks[number], int(peak) / unit)
    return list(map(Sample, seconds, peaks))
