"""A layout's TOML as tables with headers, and the user's keys that collide with later ones."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

from mightytiles.files.keys import key_of, later_keys_in
from mightytiles.files.later_keys import LATER_KEYS, reads_as
from mightytiles.files.layout.reader import KEYS
from mightytiles.files.toml.statements import Block, Statement, blocks_of
from mightytiles.files.toml.text import toml_block, toml_key
from mightytiles.messages import Notices

ROWS, NAMED = ("players", "tiles"), ("cells", "terrain")


def tables_in(kind: str, value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each table of one kind, with its header."""
    if kind in ROWS:
        yield from ((f"[[{kind}]]", row) for row in value)
    elif kind in NAMED:
        yield from ((f"[{kind}.{toml_key(name)}]", table) for name, table in value.items())
    else:
        yield f"[{kind}]", value


def spelt_out(text: str, settled: set[str]) -> list[Block]:
    """The tables, with a header for each that was written inline or with dotted keys."""
    blocks, spelt = blocks_of(text), dict[tuple[str, int], Block]()
    for block in blocks:
        kept, header = [], block.header.path
        for statement in block.statements:
            first, *rest = header + statement.path
            kind = key_of(first)
            if not kind or kind not in KEYS.keys() - settled or len(header) > (kind in NAMED):
                kept.append(statement)
                continue
            value = reduce(lambda inner, key: {key: inner}, reversed(rest), statement.value)
            tables, comments = list(tables_in(kind, value)), statement.comments_by_entry()
            for number, (name, table) in enumerate(tables):
                fresh = blocks_of("x = 0\n\n" + toml_block(name, table))[1]
                new = spelt.setdefault((name, number * (kind in ROWS)), fresh)
                new.statements += fresh.statements if new is not fresh else []
                new.header = replace(new.header, above=new.header.above + comments.pop(number, ""))
            kept += [Statement((), "", after=left) for left in comments.values()]
        block.statements = kept
    return [*blocks, *spelt.values()]


def rename(block: Block, depth: int, name: str) -> None:
    if (path := block.header.path)[depth] != name:
        path = (*path[:depth], name, *path[depth + 1 :])
        brackets = 1 + block.header.code.lstrip().startswith("[[")
        code = "[" * brackets + ".".join(map(toml_key, path)) + "]" * brackets
        block.header = replace(block.header, path=path, code=code)


def tables_of(text: str) -> list[tuple[str, dict[str, Any]]]:
    """Each table of ours, with its kind."""
    document = tomllib.loads(text)
    return [("", document)] + [
        (kind, table)
        for key, value in document.items()
        if (kind := key_of(key)) and kind in KEYS
        for _, table in tables_in(kind, value)
    ]


def without_collisions(text: str, notices: Notices) -> str:
    """For a file that is raised to format 2: the user's keys that it has too get free names."""
    for kind, later in LATER_KEYS.items():
        tables = [table for its, table in tables_of(text) if its == kind]
        own = {key_of(k) for table in tables for k in table.keys() - later_keys_in(kind, table)}
        for key in sorted(own.intersection(later)):
            taken, prefix = {key_of(written) for table in tables for written in table}, "my_"
            while prefix + key in taken:
                prefix += "my_"
            text = _with_prefix(text, kind, key, prefix)
            notices.append(
                f"The file is in format 2 now, so your own key {key} is saved as {prefix}{key}."
            )
    return text


def is_later(kind: str, statement: Statement) -> bool:
    """Whether it is one of the later keys, and not the user's own of the same name."""
    return len(statement.path) == 1 and reads_as(kind, key_of(statement.path[0]), statement.value)


def _with_prefix(text: str, kind: str, key: str, prefix: str) -> str:
    blocks, depth = spelt_out(text, KEYS.keys() - {kind}), bool(kind) + (kind in NAMED)
    for block in blocks:
        path = [key_of(part) for part in block.header.path]
        if kind and path[:1] != [kind]:
            continue
        if path[depth : depth + 1] == [key]:
            rename(block, depth, prefix + block.header.path[depth])
        elif len(path) == depth:
            named = [s for s in block.statements if s.path and key_of(s.path[0]) == key]
            ours = next((each for each in named if is_later(kind, each)), None)
            for number, each in enumerate(block.statements):
                if each is not ours and each in named:
                    written = ".".join(map(toml_key, (prefix + each.path[0], *each.path[1:])))
                    code = f"{written} {each.code[len(each.key) :]}"
                    block.statements[number] = replace(each, code=code)
    return "".join(map(str, blocks))
