import csv
import json

import pytest

from tests.support.helpers import CASES

with (CASES / "expected.tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.reader(table, delimiter="\t"))[1:]
SAID = {
    "B1, and suggests mountain": ["B1", "Did you mean mountain?"],
    "B1, and how to write its edges": ["B1", "river:W-E"],
    "A1, and that an edge can't be both": ["A1", "an edge can't be both"],
    "to write . for each empty place": ["write . for each empty place"],
}


@pytest.mark.parametrize(("layout", "inventory", "rules", "code", "expected"), ROWS)
def test_case(cli, layout, inventory, rules, code, expected):
    stock = [] if inventory == "-" else ["-i", CASES / inventory if "." in inventory else inventory]
    ran = cli(f"validate --json --rules {rules}", CASES / layout, *stock, code=int(code))
    if code == "2":
        assert all(words in ran.err for words in [layout, *SAID[expected]])
    else:
        report = json.loads(ran.out)
        errors = {p["code"] for p in report["problems"] if p["severity"] == "error"}
        assert errors == set(expected.split(",")) - {"-"}
        assert report["legal"] == (code == "0")
        assert ("stock" in report["unchecked"]) == (inventory == "-")
