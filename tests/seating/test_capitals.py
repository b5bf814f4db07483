import pytest

from mightytiles import generate, read_layout
from mightytiles.grid.cells import distance, neighbours


@pytest.mark.parametrize(
    ("players", "size"), [(None, 40), (2, 20), (5, 48), (6, 60), (10, 96), (12, 120)]
)
def test_players_set_the_size(players, size):
    layout = generate(players=players, seed=1)
    assert (len(layout.grid), len(layout.players)) == (size, players or 4)
    capitals = [player.capital for player in layout.players]
    assert all(distance(a, b) >= 2 for a in capitals for b in capitals if a != b)
    assert not {layout.faces[capital].terrain for capital in capitals} & {"swamp", "sea"}


def test_a_shape_alone_has_no_capitals():
    assert generate(shape="hexagon:37", seed=1).players == ()


def test_mountains_gather_after_balancing():
    company = []
    for seed in range(30):
        faces = generate(players=2 + seed % 5, seed=seed).faces
        peaks = {cell for cell, face in faces.items() if face.terrain == "mountain"}
        company += [bool(peaks & set(neighbours(cell))) for cell in peaks]
    assert sum(company) >= len(company) / 2


def test_no_balance_leaves_the_terrain_as_the_dice_fell(cli):
    cli("generate --shape hexagon:40 --seed 5 --no-sheet -o bare")
    cli("generate --players 4 --no-balance --seed 5 --no-sheet -o seated")
    assert read_layout("bare/layout.toml").grid == read_layout("seated/layout.toml").grid
