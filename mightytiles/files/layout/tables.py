"""A layout's TOML as tables with headers, however they were written."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

from mightytiles.files.keys import key_of, later_keys_in
from mightytiles.files.later_keys import ONLY_IN_NEWEST, reads_as
from mightytiles.files.layout.reader import KEYS
from mightytiles.files.toml.statements import Block, Statement, blocks_of
from mightytiles.files.toml.text import toml_block, toml_key

ROWS, NAMED = ("players", "tiles", "rounds"), ("cells", "terrain")


def tables_in(kind: str, value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each table of one kind, with its header."""
    if kind in ROWS:
        yield from ((f"[[{kind}]]", row) for row in value)
    elif kind in NAMED:
        yield from ((f"[{kind}.{toml_key(name)}]", table) for name, table in value.items())
    elif isinstance(value, dict):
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
    counted = later_keys_in("", document)
    return [("", document)] + [
        (kind, table)
        for key, value in document.items()
        if (kind := key_of(key)) and kind in KEYS and (kind not in ONLY_IN_NEWEST or key in counted)
        for _, table in tables_in(kind, value)
    ]


def is_later(kind: str, statement: Statement) -> bool:
    """Whether it is one of the later keys, and not the user's own of the same name."""
    return len(statement.path) == 1 and reads_as(kind, key_of(statement.path[0]), statement.value)
