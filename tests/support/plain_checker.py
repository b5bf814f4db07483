"""The rules again, written as plainly as possible and sharing no code with the product.

A map is {(row, column): word}, with the second row shifted right.
"""

import math
from functools import cache

FEATURES = ["river", "road", "coast"]
EDGES = ["NE", "E", "SE", "SW", "W", "NW"]
CLASSES = {
    "hills": "mountain",
    "grassland": "farmland",
    "woods": "wilderness",
    "plains": "wilderness",
    "city": "wilderness",
    "volcano": "mountain",
}
TOWNS = {"city"}


@cache
def across(cell, edge):
    row, column = cell
    east = column + row % 2
    return {
        "NE": (row - 1, east),
        "E": (row, column + 1),
        "SE": (row + 1, east),
        "SW": (row + 1, east - 1),
        "W": (row, column - 1),
        "NW": (row - 1, east - 1),
    }[edge]


@cache
def terrain_of(word):
    return word.split("+")[0].split(":")[0]


@cache
def edges_of(word, feature="river"):
    ground, *others = word.split("+")
    parts = {"river": ground.partition(":")[2]} | dict(other.split(":") for other in others)
    return frozenset(parts[feature].split("-") if parts.get(feature) else ())


@cache
def class_of(word):
    return "river" if edges_of(word) else CLASSES.get(terrain_of(word), terrain_of(word))


def turned(edges, sixths):
    return {EDGES[(EDGES.index(edge) + sixths) % 6] for edge in edges}


def flood(start, step):
    found, queue = {start}, [start]
    while queue:
        for other in step(queue.pop()):
            if other not in found:
                found.add(other)
                queue.append(other)
    return found


def outside_of(grid):
    rows, columns = max(r for r, _ in grid) + 2, max(c for _, c in grid) + 2
    box = {(r, c) for r in range(-2, rows + 1) for c in range(-2, columns + 1)} - set(grid)
    outside = flood(
        (-2, -2), lambda cell: [across(cell, e) for e in EDGES if across(cell, e) in box]
    )
    return outside, box - outside


def sides_of(grid, outside):
    def middle(cell):
        return cell[1] + cell[0] % 2 / 2, -cell[0] * math.sqrt(3) / 2

    rim = {
        (cell, edge): [
            (a + b) / 2 for a, b in zip(middle(cell), middle(across(cell, edge)), strict=True)
        ]
        for cell in grid
        for edge in EDGES
        if across(cell, edge) in outside
    }
    rows = [row for row, _ in grid]
    fullest = max(rows.count(row) for row in rows)
    count = 4 if len(grid) * 100 >= 85 * fullest * (max(rows) - min(rows) + 1) else 6
    angles = [2 * math.pi * side / count for side in range(count)]
    reach = {
        end: [x * math.sin(a) + y * math.cos(a) for a in angles] for end, (x, y) in rim.items()
    }
    lines = [max(along[side] for along in reach.values()) for side in range(count)]
    sides = {}
    for end, along in reach.items():
        gaps = [line - there for line, there in zip(lines, along, strict=True)]
        nearest = [side for side, gap in enumerate(gaps) if gap < min(gaps) + 1e-9]
        sides[end] = nearest[0] if len(nearest) == 1 else None
    return sides


def river_codes(grid, rules, outside, sides):
    links, mouths, dead, sources = {cell: set() for cell in grid}, [], set(), set()
    for cell, word in grid.items():
        if len(edges_of(word)) == 1:
            sources.add(cell)
        for edge in edges_of(word):
            other = across(cell, edge)
            there = grid.get(other, "nothing")
            flowing = edges_of(there) - edges_of(there, "coast")
            if edge in edges_of(word, "coast"):
                mouths.append((cell, None))
            elif class_of(there) == "swamp" or turned({edge}, 3) <= flowing:
                links[cell].add(other)
                links[other].add(cell)
            elif other in outside or class_of(there) == "sea":
                mouths.append((cell, sides.get((cell, edge))))
            elif class_of(there) == "mountain" and rules != "aasen":
                sources.add(cell)
            else:
                dead.add(cell)
    codes = set()
    for system in {frozenset(flood(cell, links.get)) for cell in grid if edges_of(grid[cell])}:
        its_mouths = [side for cell, side in mouths if cell in system]
        looped = sum(len(links[cell]) for cell in system) // 2 >= len(system)
        codes |= {"river-loop"} if looped else set()
        codes |= {"river-dead-end"} if dead & system else set()
        if looped or dead & system or rules == "free":
            continue
        swampy = any(class_of(grid[cell]) == "swamp" for cell in system)
        if not its_mouths and not (rules == "rulebook" and swampy):
            codes.add("river-landlocked")
        if (
            rules == "aasen"
            and len(its_mouths) > 1
            and len(set(its_mouths)) == 1
            and None not in its_mouths
        ):
            codes.add("river-same-side")
        if rules == "rulebook" and not sources & system:
            codes.add("river-no-source")
    return codes


def seam_codes(grid, outside):
    codes = set()
    for cell, word in [item for item in grid.items() if "+" in item[1]]:
        for edge in edges_of(word, "road"):
            there = grid.get(across(cell, edge), "nothing")
            meets = turned({edge}, 3) <= edges_of(there, "road") or terrain_of(there) in TOWNS
            if not meets and across(cell, edge) not in outside:
                codes.add("road-dead-end")
        for edge in edges_of(word, "coast"):
            there = grid.get(across(cell, edge), "sea")
            if class_of(there) != "sea" and not turned({edge}, 3) <= edges_of(there, "coast"):
                codes.add("coast-dry")
    return codes


def has_matching(grid, pile, turns):
    """`pile` has one list of faces for each tile."""

    @cache
    def fills(face, word):
        return terrain_of(word) in (terrain_of(face), class_of(face)) and any(
            all(turned(edges_of(face, each), n) == edges_of(word, each) for each in FEATURES)
            for n in turns
        )

    holder = {}

    def seat(cell, tried):
        for tile in sorted(range(len(pile)), key=holder.__contains__):
            if tile not in tried and any(fills(face, grid[cell]) for face in pile[tile]):
                tried.add(tile)
                if tile not in holder or seat(holder[tile], tried):
                    holder[tile] = cell
                    return True
        return False

    return all(seat(cell, set()) for cell in grid)


def stock_codes(grid, pile, clips):
    if not has_matching(grid, pile, range(6)):
        return {"stock-short"}
    if clips and not (has_matching(grid, pile, (0, 2, 4)) or has_matching(grid, pile, (1, 3, 5))):
        return {"clips"}
    return set()


def codes_of(grid, rules, pile=None, clips=False):
    outside, holes = outside_of(grid)
    codes = river_codes(grid, rules, outside, sides_of(grid, outside)) | seam_codes(grid, outside)
    if holes:
        codes.add("map-hole")
    if flood(
        min(grid), lambda cell: [across(cell, e) for e in EDGES if across(cell, e) in grid]
    ) != set(grid):
        codes.add("map-split")
    return codes | (stock_codes(grid, pile, clips) if pile else set())
