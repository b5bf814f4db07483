"""Save a changed layout into the text that it came from, so that the comments stay."""

import re
import tomllib
from typing import Any

import tomlkit

from mightytiles.errors import InputError
from mightytiles.files.layout_reader import parse_layout
from mightytiles.files.layout_writer import layout_toml
from mightytiles.files.reading import Reading
from mightytiles.files.toml_text import cleaned_toml, comments_in, parse_toml
from mightytiles.files.values import key_of
from mightytiles.layout import Layout
from mightytiles.words import one_line


def edited_toml(reading: Reading, layout: Layout) -> str:
    text = layout_toml(layout)
    if reading.kind == "toml" and _reads_as(reading.name, merged := _merged(reading, text), text):
        text = merged
    # A comment that has lost its place goes to the top.
    lost = [comment for comment in _comments(reading) if comment not in text]
    return "".join(f"{one_line(comment)}\n" for comment in lost) + text


def _comments(reading: Reading) -> list[str]:
    if reading.kind == "toml":
        document = parse_toml(reading)
        [grid] = (value for key, value in document.items() if key_of(key) == "grid")
        return comments_in(reading.text) + re.findall("#.*", grid)
    return re.findall("#.*", reading.text) if reading.kind == "text" else []


def _merged(reading: Reading, fresh: str) -> str:
    document = tomlkit.parse(cleaned_toml(reading))
    before = parse_layout(Reading(reading.name, reading.data, read_as=reading.read_as))
    old, new = tomllib.loads(layout_toml(before)), tomllib.loads(fresh)
    if reading.read_as:
        old["grid"] = ""  # so that it is written afresh, in words that need no explaining
    if old.get("tiles") != new.get("tiles"):
        old["clips"] = True  # so that it is dropped: the new rows each say for themselves
    _update(document, old, new)
    return tomlkit.dumps(document)


def _update(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Touch only the keys whose meaning changed, however the user spelt them."""
    written = {key_of(key): key for key in table}
    for key in old.keys() - new.keys():
        table.pop(written.get(key_of(key), key), None)
    for key, value in new.items():
        there = written.get(key_of(key))
        if old.get(key) == value:
            continue
        if there is not None and isinstance(value, dict) and key in old:
            _update(table[there], old[key], value)
        elif there is not None and key == "players" and len(value) >= len(old.get(key, ())) > 0:
            for row, was, now in zip(table[there], old[key], value, strict=False):
                _update(row, was, now)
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
