"""Random small maps and piles, in the plain checker's terms and in the product's."""

from itertools import product

from tests.support import plain_checker as plain
from tests.support.helpers import layout_of, tiles
from tests.support.plain_checker import EDGES, across, turned

PLAIN = ["farmland", "woods", "swamp", "mountain", "sea"]
RIVERS = ["river:E-W", "river:SE-W", "river:SW-W", "river:NE-SE-W", "river:E-SE-W", "hills:SE"]


def river(edges, terrain="river"):
    return f"{terrain}:{'-'.join(edge for edge in EDGES if edge in edges)}"


def turns_of(face):
    terrain, _, edges = face.partition(":")
    return (
        sorted({river(turned(edges.split("-"), n), terrain) for n in range(6)}) if edges else [face]
    )


def random_grid(rng, rows, columns, gaps=0.08):
    """Rivers mostly meet, so that the rules about whole systems get tested too."""
    cells = [
        (r, c)
        for r in range(rows)
        for c in range(columns)
        if (r, c) == (0, 0) or rng.random() > gaps
    ]
    edges = {cell: set() for cell in cells}
    for _ in range(rng.randint(0, 2)):
        cell, heading = rng.choice(cells), rng.randrange(6)
        if rng.random() < 0.7:
            edges[cell].add(EDGES[heading - 3])
        for _ in range(rng.randint(1, 7)):
            edges[cell].add(EDGES[heading])
            if (cell := across(cell, EDGES[heading])) not in edges:
                break
            edges[cell].add(EDGES[heading - 3])
            heading = (heading + rng.choice((-1, 0, 1, 1, 2))) % 6
    grid = {
        cell: river(wet) if wet and rng.random() < 0.9 else rng.choice(PLAIN)
        for cell, wet in edges.items()
    }
    for cell, word in list(grid.items()):
        for edge in sorted(edges[cell]) if ":" in word else ():
            other = across(cell, edge)
            if ":" not in grid.get(other, ":") and rng.random() < 0.8:
                grid[other] = rng.choice(("swamp", "swamp", "mountain", "sea"))
    return grid


def random_pile(rng, size):
    faces = PLAIN + PLAIN[:2] + RIVERS + RIVERS[:2]
    return [[rng.choice(faces) for _ in range(rng.randint(1, 2))] for _ in range(size)]


def as_layout(grid, rules, pile=None, clips=False):
    rows, columns = (max(cell[axis] for cell in grid) + 1 for axis in (0, 1))
    text = "\n".join(" ".join(grid.get((r, c), ".") for c in range(columns)) for r in range(rows))
    inventory = tiles(*(f"1 {' '.join(faces)}" for faces in pile), clips=clips) if pile else None
    return layout_of(text, inventory).changed(rules=rules)


def as_grid(layout):
    return {(r, q + r // 2): str(face) for (r, q), face in layout.faces.items()}


def legal_fillings(grid, cells, rules, pile, clips):
    """Brute force, by the plain checker."""
    words = sorted({turn for tile in pile for face in tile for turn in turns_of(face)})
    outside, _ = plain.outside_of(grid)
    sides = plain.sides_of(grid, outside)
    for filling in product(words, repeat=len(cells)):
        trial = grid | dict(zip(cells, filling, strict=True))
        if not plain.river_codes(trial, rules, outside, sides) and not plain.stock_codes(
            trial, pile, clips
        ):
            yield trial


def plain_faults(layout):
    """What the plain checker finds, stock included. It knows nothing of `allow` or of tabs."""

    def word(face):
        edges = str(face).partition(":")[2]
        return f"river:{edges}" if edges else layout.inventory.class_of(face)

    grid = {(r, q + r // 2): word(face) for (r, q), face in layout.faces.items()}
    pile = [
        [word(written.face) for written in stack.faces]
        for stack in layout.inventory.stacks
        for _ in range(stack.count)
    ]
    return plain.codes_of(grid, layout.rules, pile)
