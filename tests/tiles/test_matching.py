from mightytiles.tiles.stock import Stock
from tests.support.helpers import inventory_in, layout_of, tiles


def rows_used(layout):
    return [offer.stack for _, offer in sorted(layout.assignment.tiles.items())]


def test_a_face_runs_out_only_when_no_rematching_frees_it():
    stock = Stock([1, 1])
    assert stock.take((0, 1)) == 1
    assert stock.take((0,)) == 1
    assert stock.take((0, 1)) == 0
    stock.give_back((0,))
    assert stock.room_for((1,), 5) == 1


def test_the_exact_terrain_beats_its_class():
    assert rows_used(layout_of("farmland", tiles("1 grassland", "1 farmland"))) == [1]


def test_picks_beat_the_exact_terrain_and_wrong_ones_are_ignored():
    layout = layout_of("farmland mountain", tiles("1 grassland", "1 farmland", "1 mountain"))
    assert rows_used(layout.changed(picks={(0, 0): 0, (0, 1): 1})) == [0, 2]


def test_the_saved_grid_names_the_exact_terrain():
    layout = layout_of("wilderness river:W-E", tiles("1 woods", "1 farmland:straight"))
    assert layout.with_tiles().grid == {"A1": "woods", "B1": "farmland:E-W"}


def test_it_draws_on_as_few_owners_as_it_can():
    rows = "3,woods,a\n1,woods,b\n1,swamp,b\n2,woods,c\n2,swamp,c\n1,swamp,d"
    inventory = inventory_in(f"count,front,owner\n{rows}")
    layout = layout_of("woods woods swamp swamp", inventory)
    assert {inventory.stacks[row].owner for row in rows_used(layout)} == {"c"}


def test_many_owners_are_thinned_out_too():
    rows = "".join(f"{1 + (n == 13) * 9},woods,o{n}\n" for n in range(14))
    inventory = inventory_in(f"count,front,owner\n{rows}")
    assert len(set(rows_used(layout_of("woods " * 20, inventory)))) == 11
