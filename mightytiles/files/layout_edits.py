"""Save a changed layout into the text that it came from, so that the comments stay."""

import tomllib
from collections.abc import Callable
from typing import Any

import tomlkit

from mightytiles.errors import InputError
from mightytiles.files.layout_reader import parse_layout
from mightytiles.files.layout_writer import layout_toml
from mightytiles.files.reading import Reading
from mightytiles.files.toml_text import cleaned_toml, comments_in
from mightytiles.files.values import key_of
from mightytiles.layout import Layout
from mightytiles.words import one_line


def edited_toml(reading: Reading, layout: Layout) -> str:
    fresh = layout_toml(layout)
    if reading.kind == "toml":
        text = _merged(reading, fresh)
        if _reads_as(reading.name, text, fresh):
            # A comment whose key has gone would go with it.
            lost = [c for c in comments_in(reading.text) if c not in text]
            return "".join(f"{comment}\n" for comment in lost) + text
        comments = comments_in(reading.text)
    else:
        lines = reading.text.split("\n") if reading.kind == "text" else []
        comments = [line[line.index("#") :] for line in lines if "#" in line]
    return "".join(f"{one_line(comment)}\n" for comment in comments if comment not in fresh) + fresh


def _merged(reading: Reading, fresh: str) -> str:
    document = tomlkit.parse(cleaned_toml(reading))
    before = parse_layout(Reading(reading.name, reading.data))
    _update(document, tomllib.loads(layout_toml(before)), tomllib.loads(fresh), key_of)
    return tomlkit.dumps(document)


def _update(
    table: Any, old: dict[str, Any], new: dict[str, Any], proper: Callable[[str], str]
) -> None:
    """Touch only the keys whose meaning changed, however the user spelt them."""
    written = {proper(key): key for key in table}
    for key in old.keys() - new.keys():
        table.pop(written.get(proper(key), key), None)
    for key, value in new.items():
        there = written.get(proper(key))
        if old.get(key) == value:
            continue
        if there is not None and isinstance(value, dict) and key in old:
            _update(table[there], old[key], value, proper)
        elif there is not None and key == "players" and len(value) >= len(old.get(key, ())) > 0:
            for row, was, now in zip(table[there], old[key], value, strict=False):
                _update(row, was, now, proper)
            for now in value[len(old[key]) :]:
                table[there].append(now)
        elif key in ("grid", "picks", "wish", "numbers"):
            rows = _with_comments(value, str(table[there]) if there else "")
            table[there or key] = tomlkit.parse(f'rows = """\n{rows}"""')["rows"]
        else:
            table[there or key] = value


def _with_comments(new_grid: str, old_grid: str) -> str:
    rows, lines = new_grid.splitlines(), []
    for line in old_grid.splitlines():
        places, mark, comment = line.replace("\\", "\\\\").replace('"', '\\"').partition("#")
        row = rows.pop(0) if places.strip() and rows else ""
        if row or mark:
            lines.append("  ".join(filter(None, [row, mark + comment])))
    return "".join(f"{line}\n" for line in lines + rows)


def _reads_as(name: str, text: str, fresh: str) -> bool:
    try:
        return layout_toml(parse_layout(Reading(name, text.encode()))) == fresh
    except InputError:
        return False
