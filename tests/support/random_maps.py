"""Random small maps and piles, in the plain checker's terms and in the product's."""

from tests.support import plain_checker as plain
from tests.support.helpers import layout_of, tiles
from tests.support.plain_checker import EDGES, across, turned

PLAIN = ["farmland", "woods", "swamp", "mountain", "sea"]
RIVERS = ["river:E-W", "river:SE-W", "river:SW-W", "river:NE-SE-W", "river:E-SE-W", "hills:SE"]
SEAMED = [
    *("woods+road:E-W", "farmland+road:SE-W", "woods+road:W", "woods+road:NE-SE-W", "city"),
    *("woods+coast:W", "woods+coast:W-NW", "farmland+coast:SW-W-NW", "swamp+road:E-W"),
    *("river:NE-SW+road:E-W", "river:E-W+coast:W", "city+coast:W", "mountain+coast:W-NW"),
]


def river(edges, terrain="river"):
    return f"{terrain}:{'-'.join(edge for edge in EDGES if edge in edges)}"


def word_for(terrain, wet=(), road=(), coast=()):
    named = zip(("", "+road", "+coast"), (wet, road, coast), strict=True)
    return terrain + "".join(river(edges, name) for name, edges in named if edges)


def turns_of(face):
    parts = [plain.edges_of(face, feature) for feature in plain.FEATURES]
    terrain = plain.terrain_of(face)
    return sorted({word_for(terrain, *(turned(part, n) for part in parts)) for n in range(6)})


def with_seams(rng, grid):
    """Some roads, coasts and towns, most of which meet what they should."""
    parts = {c: [set(plain.edges_of(word, f)) for f in plain.FEATURES] for c, word in grid.items()}
    terrains = {cell: plain.terrain_of(word) for cell, word in grid.items()}
    for _ in range(rng.randint(1, 4)):
        cell, edge, kind = rng.choice(sorted(grid)), rng.choice(EDGES), rng.choice((1, 2))
        ends, other, luck = [(cell, edge)], across(cell, edge), rng.random()
        if other in grid and luck < 0.5:
            ends.append((other, *turned({edge}, 3)))
        elif other in grid and luck < 0.85:
            terrains[other] = "city" if kind == 1 else "sea"
        for at, side in ends:
            if not any(side in parts[at][rival] for rival in ((0, 2) if kind == 1 else (1,))):
                parts[at][kind].add(side)
    return {cell: word_for(terrains[cell], *parts[cell]) for cell in grid}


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


def random_pile(rng, size, more=()):
    faces = PLAIN + PLAIN[:2] + RIVERS + RIVERS[:2] + list(more)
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

    def extended(trial, left):
        if not left:
            faults = plain.seam_codes(trial, outside) or plain.river_codes(
                trial, rules, outside, sides
            )
            if not faults and not plain.stock_codes(trial, pile, clips):
                yield trial
            return
        for word in words:
            # What is still open counts as outside, which only spares the hopeless fillings.
            known = {c: w for c, w in (trial | {left[0]: word}).items() if c not in left[1:]}
            if not plain.seam_codes(known, outside | set(left[1:])):
                yield from extended(trial | {left[0]: word}, left[1:])

    return extended(grid, list(cells))


def plain_faults(layout):
    """What the plain checker finds, stock included. It knows nothing of `allow` or of tabs."""

    def word(face):
        is_town = face.terrain in layout.inventory.towns
        return str(face.on("city" if is_town else layout.inventory.class_of(face)))

    grid = {(r, q + r // 2): word(face) for (r, q), face in layout.faces.items()}
    pile = [
        [word(written.face) for written in stack.faces]
        for stack in layout.inventory.stacks
        for _ in range(stack.count)
    ]
    return plain.codes_of(grid, layout.rules, pile)
