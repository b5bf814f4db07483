"""Raising a file to format 2, without losing the user's own keys that it has too."""

from collections.abc import Collection
from dataclasses import replace

from mightytiles.files.keys import key_of, later_keys_in
from mightytiles.files.later_keys import LATER_KEYS
from mightytiles.files.layout.reader import KEYS
from mightytiles.files.layout.tables import NAMED, is_later, rename, spelt_out, tables_of
from mightytiles.files.toml.text import toml_key
from mightytiles.messages import Notices


def without_collisions(text: str, notices: Notices, unread: Collection[str] = ()) -> str:
    """The user's keys get names that are free. An inventory has only some of a layout's tables.

    Any `unread` key at the top is the user's own, whatever its value.
    """
    for kind, later in LATER_KEYS.items():
        tables = [table for its, table in tables_of(text) if its == kind]
        own = {key_of(k) for table in tables for k in table.keys() - later_keys_in(kind, table)}
        own |= {key_of(k) for table in tables for k in table if table[k]}.intersection(unread)
        for key in sorted(own.intersection(later)):
            taken, prefix = {key_of(written) for table in tables for written in table}, "my_"
            while prefix + key in taken:
                prefix += "my_"
            text = _with_prefix(text, kind, key, prefix)
            notices.append(
                f"The file is in format 2 now, so your own key {key} is saved as {prefix}{key}."
            )
    return text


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
            ours = next((each for each in named if kind and is_later(kind, each)), None)
            for number, each in enumerate(block.statements):
                if each is not ours and each in named:
                    written = ".".join(map(toml_key, (prefix + each.path[0], *each.path[1:])))
                    code = f"{written} {each.code[len(each.key) :]}"
                    block.statements[number] = replace(each, code=code)
    return "".join(map(str, blocks))
