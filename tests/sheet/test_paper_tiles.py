"""Paper tiles make up a shortage, at true size."""

import re
from pathlib import Path

import pdfplumber
import pytest

from mightytiles import read_layout, validate
from tests.support.helpers import LAYOUTS, text_of, write
from tests.support.printed import pages_of


def paper_cells(folder):
    layout = read_layout(f"{folder}/layout.toml")
    assert validate(layout).legal
    stacks = layout.inventory.stacks
    return [layout.label(cell) for cell, row in layout.supply.picks.items() if stacks[row].is_paper]


@pytest.mark.parametrize("tile_mm", [50, 63])
def test_the_fewest_are_printed_at_true_size(cli, tile_mm):
    cli(f"generate -i core-box --shape hexagon:55 --seed 1 --paper-tiles --tile-mm {tile_mm} -o m")
    assert len(cells := paper_cells("m")) == 7
    assert set(" ".join(pages_of("m/paper-tiles.pdf")).split()) >= set(cells)
    with pdfplumber.open("m/paper-tiles.pdf") as pdf:
        cuts = [
            c
            for page in pdf.pages
            for c in page.curves
            if not c["fill"] and len(c["pts"]) in (6, 7)
        ]
        assert len(pdf.pages) == 1
    assert [round(cut["width"] / 72 * 25.4, 1) for cut in cuts].count(tile_mm) >= 7
    assert "dashed line is a paper tile" in pages_of("m/sheet.pdf")[0]
    taken = re.findall(r"Take (\d+) × .*paper", text_of("m/checklist.md"))
    assert sum(map(int, taken)) == 7
    layout = read_layout("m/layout.toml")
    assert (
        sum(
            layout.board.depth[layout.board.index_of[layout.tile_at(c)]] == min(layout.board.depth)
            for c in cells
        )
        >= 6
    )


def test_a_want_is_made_up_too(cli):
    cli(
        "generate -i core-box --players 3 --seed 1 --paper-tiles --tile-mm 57 -o m --want", "2 city"
    )
    grid = read_layout("m/layout.toml").grid
    assert [grid[cell] for cell in paper_cells("m")] == ["city", "city"]


def test_growing_prints_only_the_new_ones(cli):
    cli("generate -i core-box --shape hexagon:50 --seed 1 --paper-tiles --tile-mm 57 -o m")
    ran = cli("grow m/layout.toml --tiles 3 --seed 1 --paper-tiles --tile-mm 57 -o g")
    assert "3 new paper tiles" in ran.err
    assert len(paper_cells("g")) == 5


def test_a_typed_map_is_printed_with_what_it_lacks(cli):
    write("m.txt", "mountain " * 8)
    assert "--paper-tiles" in (lambda ran: ran.out + ran.err)(
        cli("sheet m.txt -i core-box -o m", code=1)
    )
    assert "2 paper tiles" in cli("sheet m.txt -i core-box --paper-tiles --tile-mm 57 -o m").err


def test_none_are_printed_when_none_are_needed_and_the_size_must_be_given(cli):
    cli("sheet --paper-tiles --tile-mm 57 -o m", LAYOUTS / "campaign.toml")
    assert not Path("m/paper-tiles.pdf").exists()
    assert "--tile-mm" in cli("generate --paper-tiles", code=2).err
