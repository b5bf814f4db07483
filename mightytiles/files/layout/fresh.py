"""A layout as fresh TOML, with nothing of the file that it came from."""

from collections.abc import Mapping

from mightytiles.files.inventory.as_toml import inventory_blocks, inventory_format
from mightytiles.files.layout.campaign import START_KEYS, home_entries, player_values
from mightytiles.files.layout.grid_text import grid_lines
from mightytiles.files.layout.rounds import ROUNDS_COMMENT, round_blocks
from mightytiles.files.toml.text import toml_block
from mightytiles.grid.cells import Cell
from mightytiles.limits import NEWEST_FORMAT
from mightytiles.model.layout import Layout
from mightytiles.model.parts import Brief
from mightytiles.rules.seams import SEAM_CODES

KEY_COMMENTS = {
    "picks": "# Which row of tiles, counted from 1, lies on each cell.",
    "wish": "# What the map was fitted to.",
    "numbers": "# Each cell's number in its globe figure.",
    "name": "# The inventory's name.",
    "rounds": ROUNDS_COMMENT,
}


def format_of(layout: Layout) -> int:
    has_teams = any(player.team for player in layout.players)
    if layout.season.rounds or layout.campaign.score:
        return NEWEST_FORMAT
    if has_teams or layout.brief != Brief() or any(map(layout.ruling.allows_somewhere, SEAM_CODES)):
        return NEWEST_FORMAT
    faces = {*layout.faces.values(), *layout.provenance.wish.values()}
    return inventory_format(layout.inventory, faces)


BRIEF_KEYS = ("wants", "board", "tile_mm")


def allow_entries(layout: Layout) -> list[str]:
    return [f"{code}:{layout.label(at)}" if at else code for code, at in layout.ruling.allow]


def brief_values(layout: Layout) -> dict[str, object]:
    wants, space, tile_mm = layout.brief.wants, layout.brief.space, layout.brief.tile_mm
    whole_mm = tile_mm and (int(tile_mm) if tile_mm == int(tile_mm) else tile_mm)
    values = dict(zip(BRIEF_KEYS, (list(wants), space and str(space), whole_mm), strict=True))
    return {key: value for key, value in values.items() if value}


def plain_toml(layout: Layout) -> str:
    def grid(key: str, values: Mapping[Cell, object]) -> str:
        lines = "".join(f"{line}\n" for line in grid_lines(values, layout.ground.shifted))
        return f'{key} = """\n{lines}"""\n'

    top = {
        "format": format_of(layout),
        "title": layout.title or None,
        "rules": layout.rules,
        "sides": layout.ground.sides,
        "shifted": "odd" if layout.ground.shifted == "odd" else None,
        "allow": allow_entries(layout) or None,
        "origin": layout.label(layout.ground.origin) if layout.ground.origin != (0, 0) else None,
        **brief_values(layout),
    }
    blocks = [toml_block("", top) + grid("grid", layout.faces)]
    rows = {cell: stack + 1 for cell, stack in layout.supply.picks.items()}
    for key, cells in (
        ("picks", rows),
        ("wish", layout.provenance.wish),
        ("numbers", layout.provenance.numbers),
    ):
        if cells:
            blocks.append(f"{KEY_COMMENTS[key]}\n{grid(key, cells)}")
    if layout.inventory.name:
        blocks.append(toml_block(KEY_COMMENTS["name"], {"name": layout.inventory.name}))
    blocks += [toml_block("[[players]]", player_values(p, layout)) for p in layout.players]
    if layout.campaign.score:
        blocks.append(toml_block("[score]", layout.campaign.score))
    for cell, holding in sorted(layout.campaign.holdings.items()):
        on_it = {key: value or None for key, value in vars(holding).items()}
        blocks.append(toml_block(f"[cells.{layout.label(cell)}]", on_it))
    if layout.brief.printing:
        blocks.append(toml_block("[printing]", layout.brief.printing.lasting()))
    blocks += inventory_blocks(layout.inventory)
    if made := layout.provenance.made:
        starts = {key: getattr(layout.season, key) for key in START_KEYS}
        homes = {key: home_entries(cells, layout) for key, cells in starts.items() if cells}
        blocks.append(toml_block("[made]", vars(made) | {"options": {**made.options, **homes}}))
    return "\n".join([*blocks, *round_blocks(layout.season.rounds)])
