"""Work a changed layout into the text that it came from.

Only what has changed is written anew. Comments and the user's own keys follow their player, cell
or tiles, and where that has gone they stay as comments.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace

from mightytiles.files.keys import key_of, later_keys_in
from mightytiles.files.later_keys import LATER_KEYS
from mightytiles.files.layout.fresh import KEY_COMMENTS, format_of, plain_toml
from mightytiles.files.layout.grid_text import text_rows
from mightytiles.files.layout.reader import KEYS
from mightytiles.files.layout.tables import NAMED, ROWS, is_later, rename, spelt_out, tables_of
from mightytiles.files.toml.statements import Block, Statement, blocks_of
from mightytiles.files.toml.text import comments_in, toml_key, toml_lines
from mightytiles.grid.cells import Cell, label_to_cell
from mightytiles.limits import FORMAT
from mightytiles.model.layout import Layout
from mightytiles.model.parts import Source
from mightytiles.model.score import score_key
from mightytiles.tiles.notation import parse_custom_name
from mightytiles.values import as_whole

# What a table is about: its kind, and which one. The kind is "" for the top, None for the user's.
Subject = tuple[str | None, Hashable]
# Each subject's own table, then any tables inside it.
Tables = dict[Subject, list[Block]]

_GONE = "\n# No longer part of the map:\n"


def merged_toml(layout: Layout, source: Source, sparing: bool) -> str:
    """Unless `sparing`, every value of ours is written anew, changed or not."""
    text, now = source.text, {was: cell for cell, was in source.cells.items()}
    rows_down = next((cell[0] - was[0] for was, cell in now.items()), 0)
    new = _by_subject(blocks_of(plain_toml(layout)), layout)
    old = _by_subject(blocks_of(plain_toml(source.as_read)), source.as_read, now, source.became)
    settled = {kind for kind in KEYS if sparing and kind and _of(kind, old) == _of(kind, new)}
    # A table that has only a later key's name is the user's own.
    settled |= {kind for kind in LATER_KEYS[""] if not (_of(kind, old) or _of(kind, new))}
    written = spelt_out(text, settled)
    theirs = _by_subject(written, source.as_read, now, source.became, settled)
    tables: Tables = {}
    for subject, blocks in theirs.items():
        kind, which = subject
        if kind is None:
            tables[subject] = blocks
        elif subject in new or (kind == "cells" and which in layout.faces):
            before = _codes(old, subject) if sparing else None
            if before and not kind and _stated_format(blocks[0]) != format_of(layout):
                del before["format"]
            after = new[subject][0].statements if subject in new else []
            tables[subject] = _updated(kind, blocks, before, after, rows_down)
        else:
            tables[None, subject] = _retired(kind, blocks)
        if kind == "cells" and subject in tables:
            assert isinstance(which, tuple)
            for block in tables[subject]:
                if block.header.path[1].upper() != layout.label(which):
                    rename(block, 1, layout.label(which))
    added = {subject: blocks for subject, blocks in new.items() if subject[0] not in settled}
    result = [block for blocks in _in_order(tables, added) for block in blocks]
    spellings = {key_of(b.header.path[0]): b.header.path[0] for b in written[:0:-1]}
    for block in result:
        if (path := block.header.path) and path[0] in KEYS:
            rename(block, 0, spellings.get(path[0], path[0]))
    return "".join(map(str, result))


def _stated_format(top: Block) -> int:
    stated = (s.value for s in top.statements if s.path and key_of(s.path[0]) == "format")
    return as_whole(next(stated, FORMAT))


def keeps_all(new: str, old: str) -> bool:
    """Whether every comment and own key is still there, the key perhaps as a comment."""
    comments = Counter(comment.rstrip() for comment in comments_in(old))
    lost = comments - Counter([*map(str.rstrip, comments_in(new)), *KEY_COMMENTS.values()])
    retired = Counter(key for key, _ in (_own_values(old) - _own_values(new)).elements())
    return all(new.count(comment) >= comments[comment] for comment in lost) and all(
        len(re.findall(rf"(?m)^#(\s*|\s*\[.*\.)[\"']?{re.escape(key)}[\"']?\s*[=.\]]", new))
        >= count
        for key, count in retired.items()
    )


def _own_values(text: str) -> Counter[tuple[str, str]]:
    return Counter(
        (key, repr(value))
        for kind, table in tables_of(text)
        for key, value in table.items()
        if not _is_ours(kind, key) and key not in later_keys_in(kind, table)
    )


def _is_ours(kind: str, key: str) -> bool:
    return bool(key) and (kind in ("dice", "score") or key_of(key) in KEYS[kind])


def _of(kind: str, tables: Tables) -> list[list[Block]]:
    return [blocks for subject, blocks in tables.items() if subject[0] == kind]


def _codes(tables: Tables, subject: Subject) -> dict[str, str]:
    return {s.path[0]: s.code for block in tables.get(subject, ()) for s in block.statements}


def _by_subject(
    blocks: list[Block],
    layout: Layout,
    now: Mapping[Cell, Cell] | None = None,
    became: Mapping[str, str] | None = None,
    settled: set[str] | None = None,
) -> Tables:
    kinds: Counter[object] = Counter()
    rows: dict[str, list[Hashable]] = {
        "players": [
            (became or {}).get(p.name, p.name) or (p.name, "has left") for p in layout.players
        ],
        "rounds": list(range(len(layout.season.rounds))),
        "tiles": [],
    }
    for stack in layout.inventory.stacks:
        kinds[alike := stack.kind] += 1
        rows["tiles"].append((alike, kinds[alike]))
    tables: Tables = {("", None): blocks[:1]}
    seen: Counter[str] = Counter()
    for number, block in enumerate(blocks[1:]):
        path = block.header.path
        kind, depth = key_of(path[0]), 1 + (key_of(path[0]) in NAMED)
        subject: Subject = kind, layout.inventory.dice if kind == "dice" else None
        if not kind or kind not in KEYS or kind in (settled or ()) or len(path) < depth:
            subject = None, number
        elif kind in ROWS:
            seen[kind] += len(path) == 1
            subject = kind, rows[kind][seen[kind] - 1]
        elif kind == "cells":
            cell = label_to_cell(path[1], layout.ground.shifted)
            subject = kind, cell if now is None else now.get(cell, f"{cell} has gone")
        elif kind == "terrain":
            subject = kind, parse_custom_name(path[1])
        if subject[0] is None or len(path) == depth:
            tables[subject] = [block, *tables.get(subject, [])[1:]]
        else:
            header = Statement(path[:depth], f"[{'.'.join(map(toml_key, path[:depth]))}]", "\n")
            tables.setdefault(subject, [Block(header)]).append(block)
    return tables


def _updated(
    kind: str, blocks: list[Block], old: dict[str, str] | None, new: list[Statement], rows_down: int
) -> list[Block]:
    """`old` is how we would have written each key when the file was read."""
    fresh = {statement.path[0]: statement for statement in new}
    unplaced = dict(fresh)

    def key_in(statement: Statement) -> str:
        return (
            (score_key if kind == "score" else key_of)(statement.path[0]) if statement.path else ""
        )

    def is_stale(key: str) -> bool:
        now = fresh[key].code if key in fresh else None
        is_ours = _is_ours(kind, key) or (
            key in LATER_KEYS.get(kind, ()) and key in (*fresh, *(old or ()))
        )
        return is_ours and (old is None or old.get(key) != now)

    statements = []
    for statement in blocks[0].statements:
        key = key_in(statement)
        if not is_stale(key):
            statements.append(statement)
        elif key in unplaced and len(statement.path) == 1:
            value = _new_value(statement, unplaced.pop(key), rows_down)
            statements.append(statement.recoded(f"{statement.key}={value}"))
        elif set(comments_in(str(statement))) - set(KEY_COMMENTS.values()):
            statements.append(statement.commented_out())
    for number, (key, statement) in enumerate(fresh.items()):
        if key in unplaced and is_stale(key):
            keys = list(map(key_in, statements))
            earlier = [keys.index(other) + 1 for other in list(fresh)[:number] if other in keys]
            statements.insert(max(earlier, default=0), statement)
    depth, inner = len(blocks[0].header.path), []
    for block in blocks[1:]:
        inner += _retired(kind, [block]) if is_stale(key_of(block.header.path[depth])) else [block]
    table = Block(blocks[0].header, statements)
    return [table, *inner] if new or inner or statements or comments_in(str(table)) else []


def _new_value(old: Statement, new: Statement, rows_down: int) -> str:
    """A comment inside a grid stays beside its row."""
    if not (isinstance(grid := old.value, str) and "#" in grid and '= """\n' in new.code):
        return new.code[len(new.key) + 1 :]
    lines = [line + "\n" for line in new.value.splitlines()]
    above, row = [""] * (len(lines) + 1), rows_down
    for line in grid.split("\n"):
        _, mark, comment = line.partition("#")
        is_row = bool(text_rows(line))
        if mark and is_row and 0 <= row < len(lines):
            lines[row] = f"{lines[row][:-1]}  #{comment}\n"
        elif mark:
            above[min(max(row, 0), len(lines))] += f"#{comment}\n"
        row += is_row
    return " " + toml_lines("".join(map(str.__add__, above, [*lines, ""])))


def _retired(kind: str, blocks: list[Block]) -> list[Block]:
    """Nothing, unless the user has written something of their own there."""
    keys = [s.path[0] for s in blocks[0].statements if s.path and not is_later(kind, s)]
    is_options = kind == "made" and len(blocks[0].header.path) > 1
    is_ours = len(blocks) == 1 and (is_options or all(_is_ours(kind, key) for key in keys))
    if is_ours and not set(comments_in(str(blocks[0]))) - set(KEY_COMMENTS.values()):
        return []
    first, *rest = (s.commented_out() for b in blocks for s in (b.header, *b.statements))
    return [Block(replace(first, above=_GONE + first.above.lstrip("\n")), rest)]


def _in_order(tables: Tables, new: Tables) -> Iterator[list[Block]]:
    """A new table follows the one that it would in a fresh file. Rows keep the layout's order."""
    followers: dict[Subject, list[Subject]] = {subject: [] for subject in tables}
    last: Subject = "", None
    for subject in new:
        if subject in tables:
            last = subject
        else:
            last = list(tables)[-1] if subject == ("rounds", 0) else last  # history comes last
            followers[last].append(subject)
    rows = {kind: iter([subject for subject in new if subject[0] == kind]) for kind in ROWS}
    for place in (each for subject in tables for each in (subject, *followers[subject])):
        subject = next(rows[place[0]]) if place[0] in rows else place
        yield tables[subject] if subject in tables else new[subject]
