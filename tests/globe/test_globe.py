import json
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest

from mightytiles import ImpossibleError, InputError, read_layout
from mightytiles.api.globes import PlaceRequest, ZoomRequest, roll_places, zoom
from mightytiles.api.inputs import Tiles
from mightytiles.climate.settings import Climate
from mightytiles.globe import figure
from mightytiles.globe.address import Address, parse_address
from mightytiles.globe.detail import Explorer
from mightytiles.globe.icosahedron import TRIANGLES, icosahedron
from mightytiles.globe.planet import Globe, make_globe
from mightytiles.globe.rolling import Roller, table_dice
from mightytiles.grid.cells import moved, neighbours
from mightytiles.grid.edges import EDGES_IN
from mightytiles.tiles.face import Face
from tests.support.helpers import in_a_process, text_of, write
from tests.support.plain_starts import starts_of
from tests.support.printed import assert_legible, pages_of
from tests.support.random_maps import plain_faults
from tests.support.trials import BOX, TWO_BOXES

GLOBE = make_globe(8, 1, Climate())
LAND = [
    str(seen)
    for seen, face in zip(GLOBE.shape.hexes, GLOBE.faces, strict=True)
    if face.terrain != "sea"
]


def places_on(globe, level="single", **request):
    return roll_places(globe, PlaceRequest(level=level, **request), [])


@pytest.mark.parametrize("size", range(2, 21))
def test_the_geometry(size):
    shape = icosahedron(size)
    around = [[other for other in row if other >= 0] for row in shape.surface().around]
    assert len(shape.hexes) == 10 * size**2 + 2
    assert Counter(map(len, around)) == {5: 12, 6: 10 * size**2 - 10}
    for number, row in enumerate(around):
        assert all(number in around[other] for other in row)
        assert all(row[n - 1] in around[other] for n, other in enumerate(row))
    assert all(
        set(shape.around(seen)) >= set(around[number]) for seen, number in shape.number.items()
    )
    for ring in shape.surface().rows[1:-1]:
        assert all(ring[n - 1] in around[cell] for n, cell in enumerate(ring))


def test_rivers_cross_the_seams():
    for seed in range(5):
        globe = make_globe(8, seed, Climate())
        for seen in globe.shape.number:
            for edge in EDGES_IN[globe.face_as_seen(seen).edges]:
                other = globe.shape.around(seen)[edge]
                its_way = globe.shape.around(globe.shape.hexes[other]).index(
                    globe.shape.number[seen]
                )
                assert (
                    globe.faces[other].terrain == "sea" or globe.faces[other].edges >> its_way & 1
                )


def test_the_figure_tiles_the_plane_and_its_crossings_pair_up():
    shifts = [(5 * a + 10 * b, 5 * a - 5 * b) for a, b in product(range(-4, 5), repeat=2)]
    covered = Counter(moved(cell, shift) for cell in figure.NUMBER_OF for shift in shifts)
    assert len(figure.NUMBER_OF) == 75
    assert all(covered[cell] == 1 for cell in product(range(-9, 10), repeat=2))
    for side, (number, edge) in enumerate(figure.CROSSINGS):
        partner, its_edge = figure.CROSSINGS[side - 3]
        assert neighbours(figure.CELL_OF[number])[edge] == moved(
            figure.CELL_OF[partner], figure.NEXT_FIGURE[side]
        )
        assert its_edge == (edge + 3) % 6


def outcomes(size, start, dice):
    """Every way that the dice can fall with no reroll."""
    found = Counter()
    for rolls in product(range(1, 7), repeat=dice):
        with suppress(InputError):
            found[Roller(icosahedron(size), table_dice(rolls)).one_level_down(start, 4)] += 1
    return found


def test_triangles_and_numbered_cells_are_equally_likely():
    assert outcomes(8, None, 2) == dict.fromkeys(map(Address, TRIANGLES), 1)
    cells = outcomes(8, parse_address("2-3/4.1.3", 8), 3)
    assert (len(cells), set(cells.values())) == (72, {3})
    assert {address.numbers[0] for address in cells} == figure.CELL_OF.keys() - {"X1", "X2", "X3"}


@pytest.mark.parametrize("size", range(2, 14))
def test_the_dice_reach_every_world_hex_but_the_pents(size):
    reached = {a.world_hex for triangle in TRIANGLES for a in outcomes(size, Address(triangle), 3)}
    assert reached == {seen for seen in icosahedron(size).hexes if not seen.is_pent}


def test_dice_from_the_table():
    [place] = places_on(GLOBE, "terrain", dice=[5, 2, 6, 3, 1, 6, 6, 3, 3, 5, 4, 2, 5])
    assert place.address == "2-3/4.1.3/W25"
    assert sum("again" in line for line in place.told) == 3


def test_place_reports_what_zoom_draws():
    for place in places_on(GLOBE, count=25, seed=1) + places_on(
        GLOBE, terrain="river", count=25, seed=1
    ):
        parent, _, number = place.address.rpartition("/")
        layout = zoom(GLOBE, parent, ZoomRequest(), []).layout
        assert [
            layout.faces[cell].terrain
            for cell, its in layout.provenance.numbers.items()
            if its == number
        ] == [place.terrain]
        assert plain_faults(layout) == set()


def test_only_the_figures_on_the_way_are_made():
    explorer = Explorer(GLOBE)
    explorer.hex_at(parse_address("2-3/4.1.3/W25/B11/W66", 8))
    assert list(map(str, explorer.figures)) == ["2-3/4.1.3", "2-3/4.1.3/W25", "2-3/4.1.3/W25/B11"]


def test_the_inside_is_the_same_from_either_triangle_and_in_any_process(cli):
    cli("globe new --size 8 --seed 1 --no-sheet -o g")
    cli("globe zoom g/globe.toml 1-1/0.1.7/B12 --no-sheet -o here")
    assert (
        in_a_process(
            "globe",
            "zoom",
            "g/globe.toml",
            "2-1/0.7.1/b12",
            "--no-sheet",
            "-o",
            "there",
            PYTHONHASHSEED="5",
        ).returncode
        == 0
    )
    assert text_of("here/layout.toml") == text_of("there/layout.toml")


@pytest.mark.parametrize("edge", range(6))
def test_mountains_stay_mountains_and_the_sea_is_on_its_side(edge):
    address = parse_address("1-1/2.3.3", 8)
    faces = [Face("mountain")] * len(GLOBE.faces)
    faces[GLOBE.shape.around(address.world_hex)[edge]] = Face("sea")
    faces[GLOBE.shape.number[address.world_hex]] = Face("mountain", 1 << edge | 1 << (edge + 2) % 6)
    explorer = Explorer(Globe(8, edge, Climate(), tuple(faces)))
    inside = explorer.inside(explorer.hex_at(address))
    assert sum(face.terrain == "mountain" for face in inside.values()) > 75 / 2
    dr, dq = figure.NEXT_FIGURE[edge]
    seas = [cell for cell, face in inside.items() if face.terrain == "sea"]
    assert seas
    assert all(2 * (r * dr + q * dq) + r * dq + q * dr > 40 for r, q in seas)
    crossed = [
        side
        for side, (n, e) in enumerate(figure.CROSSINGS)
        if inside[figure.CELL_OF[n]].edges >> e & 1
    ]
    assert crossed == sorted([edge, (edge + 2) % 6])


def test_any_land_can_be_built_from_one_box():
    for address in LAND[::6]:
        layout = zoom(GLOBE, address, ZoomRequest(players=4), [], Tiles(BOX)).layout
        assert (len(layout.grid), len(layout.supply.picks), len(layout.players)) == (40, 40, 4)
        assert plain_faults(layout) == set()


def test_terrain_is_rolled_for_or_ruled_out():
    places = places_on(GLOBE, "local", terrain="mountain", count=5, seed=2)
    assert {place.terrain for place in places} == {"mountain"}
    for place in places:
        [again] = places_on(GLOBE, "local", terrain="mountain", dice=place.rolls)
        assert again.address == place.address
        assert sum(line.startswith("the local hex") for line in place.told) == 1
        assert sum(line.startswith("the terrain hex") for line in place.told) == 1
    assert any(" tries to find mountain" in place.told[0] for place in places)
    flooded = Globe(20, 1, Climate(), (Face("sea"),) * 4002)
    with pytest.raises(ImpossibleError, match="No single hex"):
        places_on(flooded, terrain="woods")


def test_the_commands(cli):
    cli("globe new --size 20 --seed 1 --climate wet -o g")
    ran = cli("globe place g/globe.toml --within 3-2 --count 3 --seed 1 --json")
    assert [place.keys() for place in json.loads(ran.out)] == [{"address", "terrain", "rolls"}] * 3
    assert "drawn evenly" in ran.err
    cli("globe map g/globe.toml --mark 2-3/10.5.5/W25 -o marked")
    [text] = pages_of("marked/map.pdf")
    assert all(words in text for words in ("1-1", "4-5", "2-3/10.5.5/W25"))
    assert_legible("g/map.pdf")
    cli("globe zoom g/globe.toml 1-1/20.0.0 -o z")
    assert set(pages_of("z/map.pdf")[0].split()) >= set(figure.ROLLED)
    assert_legible("z/map.pdf")
    assert (len(read_layout("z/layout.toml").grid), read_layout("z/layout.toml").rules) == (
        75,
        "free",
    )


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("new --size 1", "expected 2 to 20"),
        ("zoom g/globe.toml 5-1/4.1.3", "expected a row from 1 to 4"),
        ("zoom g/globe.toml 2-3/4.1.1", "sum to the globe's size, 8, but these sum to 6"),
        ("zoom g/globe.toml 2-3/4.1.3/W27", "expected W or B"),
        ("zoom g/globe.toml 2-3", "expected a world, terrain or local hex"),
        ("place g/globe.toml --dice 2,3", "expected another, for the world hex's vertex"),
        ("place g/globe.toml --dice 2,7", "expected rolls from 1 to 6"),
        ("place g/globe.toml --within 2-3/4.1.3 --level world", "expected a --level below"),
        ("map cut.toml", "nothing is given for"),
    ],
)
def test_mistakes_say_what_was_expected(cli, command, words):
    cli("globe new --size 8 --no-sheet -o g")
    write("cut.toml", text_of("g/globe.toml").rsplit("\n", 2)[0])
    assert words in cli(f"globe {command}", code=2).err


@pytest.mark.parametrize("players", [4, 6, 8])
def test_a_zoom_on_the_table_is_fair(players):
    [place] = roll_places(GLOBE, PlaceRequest(level="terrain", terrain="woods", seed=1), [])
    layout = zoom(GLOBE, place.address, ZoomRequest(players=players), [], Tiles(TWO_BOXES)).layout
    assert starts_of(layout).are_fair
    assert not plain_faults(layout)


def test_a_zoom_with_no_tiles_leaves_the_planet_as_it_is():
    def ground(**request):
        layout = zoom(GLOBE, LAND[0], ZoomRequest(**request), []).layout
        return {(layout.provenance.numbers[cell], face) for cell, face in layout.faces.items()}

    assert ground(players=6) < ground()
