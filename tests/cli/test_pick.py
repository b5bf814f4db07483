import json
from collections import Counter

from tests.support.helpers import LAYOUTS, near


def test_pick_draws_distinct_cells_evenly(cli):
    command = ("pick --terrain wilderness --count 2 --json", LAYOUTS / "river-valley.txt")
    draws = [
        [found["cell"] for found in json.loads(cli(*command, "--seed", n).out)] for n in range(300)
    ]
    counts = Counter(cell for draw in draws for cell in draw)
    assert all(first != second for first, second in draws)
    assert counts.keys() == {"A1", "B1", "E1", "E2", "A4", "D4", "E4"}
    assert all(near(count, 300, 2 / 7) for count in counts.values())
    assert "has 1 swamp cell" in cli("pick --terrain swamp --count 2", command[1], code=1).err
