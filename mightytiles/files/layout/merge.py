"""Work a changed layout into the text that it came from.

Only what has changed is written anew. Comments and the user's own keys follow their player, cell
or tiles, and where that has gone they stay as comments.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from mightytiles.files.keys import key_of
from mightytiles.files.layout.fresh import KEY_COMMENTS, format_of, plain_toml
from mightytiles.files.layout.grid_text import text_rows
from mightytiles.files.layout.reader import KEYS, team_key
from mightytiles.files.toml.statements import Block, Statement, blocks_of
from mightytiles.files.toml.text import comments_in, toml_block, toml_key, toml_lines
from mightytiles.grid.cells import Cell, label_to_cell
from mightytiles.limits import FORMAT
from mightytiles.model.layout import Layout
from mightytiles.model.parts import Source
from mightytiles.values import as_whole
from mightytiles.words import tidy

# What a table is about: its kind, and which one. The kind is "" for the top, None for the user's.
Subject = tuple[str | None, Hashable]
# Each subject's own table, then any tables inside it.
Tables = dict[Subject, list[Block]]

_ROWS, _NAMED = ("players", "tiles"), ("cells", "terrain")
_GONE = "\n# No longer part of the map:\n"


def merged_toml(layout: Layout, source: Source, sparing: bool) -> str:
    """Unless `sparing`, every value of ours is written anew, changed or not."""
    text, now = source.text, {was: cell for cell, was in source.cells.items()}
    rows_down = next((cell[0] - was[0] for was, cell in now.items()), 0)
    new = _by_subject(blocks_of(plain_toml(layout)), layout)
    old = _by_subject(blocks_of(plain_toml(source.as_read)), source.as_read, now)
    settled = {kind for kind in KEYS if sparing and kind and _of(kind, old) == _of(kind, new)}
    written = _spelt_out(text, settled)
    theirs = _by_subject(written, source.as_read, now, settled)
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
                    _rename(block, 1, layout.label(which))
    added = {subject: blocks for subject, blocks in new.items() if subject[0] not in settled}
    result = [block for blocks in _in_order(tables, added) for block in blocks]
    spellings = {key_of(b.header.path[0]): b.header.path[0] for b in written[:0:-1]}
    for block in result:
        if (path := block.header.path) and path[0] in KEYS:
            _rename(block, 0, spellings.get(path[0], path[0]))
    return "".join(map(str, result))


def without_own_teams(text: str) -> tuple[str, str | None]:
    """The text with any `team` of the user's own under a name that is free, and that name."""
    document = tomllib.loads(text)
    rows = [row for key, rows in document.items() if key_of(key) == "players" for row in rows]
    if all(key == team_key(row) for row in rows for key in row if key_of(key) == "team"):
        return text, None
    taken, name = {key_of(key) for row in rows for key in row}, "my_team"
    while name in taken:
        name = f"my_{name}"
    blocks = _spelt_out(text, KEYS.keys() - {"players"})
    for block in blocks:
        path = [key_of(part) for part in block.header.path]
        if path[:2] == ["players", "team"]:
            _rename(block, 1, f"{name[:-4]}{block.header.path[1]}")
        elif path == ["players"]:
            ours = next(filter(_is_a_team, block.statements), None)
            for number, each in enumerate(block.statements):
                if each is not ours and each.path and key_of(each.path[0]) == "team":
                    key = ".".join(map(toml_key, (name[:-4] + each.path[0], *each.path[1:])))
                    block.statements[number] = replace(
                        each, code=f"{key} {each.code[len(each.key) :]}"
                    )
    return "".join(map(str, blocks)), name


def _is_a_team(statement: Statement) -> bool:
    return len(statement.path) == 1 and bool(team_key({statement.path[0]: statement.value}))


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
    document = tomllib.loads(text)
    tables = [("", document)] + [
        (kind, table)
        for key, value in document.items()
        if (kind := key_of(key)) and kind in KEYS
        for _, table in _tables_in(kind, value)
    ]
    return Counter(
        (key, repr(value))
        for kind, table in tables
        for key, value in table.items()
        if not _is_ours(kind, key) and (kind, key) != ("players", team_key(table))
    )


def _is_ours(kind: str, key: str) -> bool:
    return bool(key) and (kind == "dice" or key_of(key) in KEYS[kind])


def _of(kind: str, tables: Tables) -> list[list[Block]]:
    return [blocks for subject, blocks in tables.items() if subject[0] == kind]


def _codes(tables: Tables, subject: Subject) -> dict[str, str]:
    return {s.path[0]: s.code for block in tables.get(subject, ()) for s in block.statements}


def _tables_in(kind: str, value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each table of one kind, with its header."""
    if kind in _ROWS:
        yield from ((f"[[{kind}]]", row) for row in value)
    elif kind in _NAMED:
        yield from ((f"[{kind}.{toml_key(name)}]", table) for name, table in value.items())
    else:
        yield f"[{kind}]", value


def _spelt_out(text: str, settled: set[str]) -> list[Block]:
    """The tables, with a header for each that was written inline or with dotted keys."""
    blocks, spelt = blocks_of(text), dict[tuple[str, int], Block]()
    for block in blocks:
        kept, header = [], block.header.path
        for statement in block.statements:
            first, *rest = header + statement.path
            kind = key_of(first)
            if not kind or kind not in KEYS.keys() - settled or len(header) > (kind in _NAMED):
                kept.append(statement)
                continue
            value = reduce(lambda inner, key: {key: inner}, reversed(rest), statement.value)
            tables, comments = list(_tables_in(kind, value)), statement.comments_by_entry()
            for number, (name, table) in enumerate(tables):
                fresh = blocks_of("x = 0\n\n" + toml_block(name, table))[1]
                new = spelt.setdefault((name, number * (kind in _ROWS)), fresh)
                new.statements += fresh.statements if new is not fresh else []
                new.header = replace(new.header, above=new.header.above + comments.pop(number, ""))
            kept += [Statement((), "", after=left) for left in comments.values()]
        block.statements = kept
    return [*blocks, *spelt.values()]


def _by_subject(
    blocks: list[Block],
    layout: Layout,
    now: Mapping[Cell, Cell] | None = None,
    settled: set[str] | None = None,
) -> Tables:
    kinds: Counter[object] = Counter()
    rows: dict[str, list[Hashable]] = {"players": [p.name for p in layout.players], "tiles": []}
    for stack in layout.inventory.stacks:
        kinds[alike := stack.kind] += 1
        rows["tiles"].append((alike, kinds[alike]))
    tables: Tables = {("", None): blocks[:1]}
    seen: Counter[str] = Counter()
    for number, block in enumerate(blocks[1:]):
        path = block.header.path
        kind, depth = key_of(path[0]), 1 + (key_of(path[0]) in _NAMED)
        subject: Subject = kind, layout.inventory.dice if kind == "dice" else None
        if not kind or kind not in KEYS or kind in (settled or ()) or len(path) < depth:
            subject = None, number
        elif kind in _ROWS:
            seen[kind] += len(path) == 1
            subject = kind, rows[kind][seen[kind] - 1]
        elif kind == "cells":
            cell = label_to_cell(path[1], layout.ground.shifted)
            subject = kind, cell if now is None else now.get(cell, f"{cell} has gone")
        elif kind == "terrain":
            subject = kind, tidy(path[1])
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

    def is_stale(key: str) -> bool:
        now = fresh[key].code if key in fresh else None
        is_ours = _is_ours(kind, key) or (key == "team" and key in (*fresh, *(old or ())))
        return is_ours and (old is None or old.get(key) != now)

    statements = []
    for statement in blocks[0].statements:
        key = key_of(statement.path[0]) if statement.path else ""
        if not is_stale(key):
            statements.append(statement)
        elif key in unplaced and len(statement.path) == 1:
            value = _new_value(statement, unplaced.pop(key), rows_down)
            statements.append(statement.recoded(f"{statement.key}={value}"))
        elif set(comments_in(str(statement))) - set(KEY_COMMENTS.values()):
            statements.append(statement.commented_out())
    for number, (key, statement) in enumerate(fresh.items()):
        if key in unplaced and is_stale(key):
            keys = [key_of(there.path[0]) if there.path else "" for there in statements]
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
    keys = [statement.path[0] for statement in blocks[0].statements if statement.path]
    is_options = kind == "made" and len(blocks[0].header.path) > 1
    keys = [key for key in keys if key != "team" or not any(map(_is_a_team, blocks[0].statements))]
    is_ours = len(blocks) == 1 and (is_options or all(_is_ours(kind, key) for key in keys))
    if is_ours and not comments_in(str(blocks[0])):
        return []
    first, *rest = (s.commented_out() for b in blocks for s in (b.header, *b.statements))
    return [Block(replace(first, above=_GONE + first.above.lstrip("\n")), rest)]


def _rename(block: Block, depth: int, name: str) -> None:
    if (path := block.header.path)[depth] != name:
        path = (*path[:depth], name, *path[depth + 1 :])
        brackets = 1 + block.header.code.lstrip().startswith("[[")
        code = "[" * brackets + ".".join(map(toml_key, path)) + "]" * brackets
        block.header = replace(block.header, path=path, code=code)


def _in_order(tables: Tables, new: Tables) -> Iterator[list[Block]]:
    """A new table follows the one that it would in a fresh file. Rows keep the layout's order."""
    followers: dict[Subject, list[Subject]] = {subject: [] for subject in tables}
    last: Subject = "", None
    for subject in new:
        if subject in tables:
            last = subject
        else:
            followers[last].append(subject)
    rows = {kind: iter([subject for subject in new if subject[0] == kind]) for kind in _ROWS}
    for place in (each for subject in tables for each in (subject, *followers[subject])):
        subject = next(rows[place[0]]) if place[0] in rows else place
        yield tables[subject] if subject in tables else new[subject]
