"""Run every trial on many seeds: python run.py soak [SEEDS] [WORD in the trial's name]."""

import statistics
import sys
import time
from multiprocessing import Pool

from tests.support.trials import TRIALS


def timed(job: tuple[str, int]) -> tuple[bool, float]:
    start = time.perf_counter()
    return TRIALS[job[0]].passes(job[1]), time.perf_counter() - start


def main(seeds: str = "1000", word: str = "") -> int:
    print("| Trial | Needed | Passed | Median | Worst |\n|---|---|---|---|---|")
    failures = 0
    with Pool() as pool:
        for name in (name for name in TRIALS if word in name):
            results = pool.map(timed, [(name, seed) for seed in range(int(seeds))], chunksize=10)
            passed, times = sum(ok for ok, _ in results), [1000 * taken for _, taken in results]
            failures += 100 * passed < TRIALS[name].percent * len(results)
            print(
                f"| {name} | {TRIALS[name].percent}% | {passed} of {len(results)} "
                f"| {statistics.median(times):.0f} ms | {max(times):.0f} ms |",
                flush=True,
            )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
