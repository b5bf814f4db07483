"""The library's settings and remedies, as the page's fields and buttons."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import ClassVar

from mightytiles.grid.outlines import parse_shape
from mightytiles.messages import Verb, Voice

_FIELD = re.compile(r'<label[^>]*>([^<(]*)[^<]*<(?:input|select) name="(\w+)"[^>]*>([^<]*)')


@cache
def _page() -> str:
    return (Path(__file__).parent / "static" / "index.html").read_text(encoding="utf-8")


@cache
def labels_in(form: str) -> dict[str, str]:
    """Each field's label, by its setting's name."""
    fields = _page().partition(f'<form id="{form}"')[2].partition("</form>")[0]
    return {name: (before or after).strip() for before, name, after in _FIELD.findall(fields)}


class Fields(Voice):
    actions: ClassVar[Mapping[str, str]] = {
        "add-players": "add one under Keep a map",
        "add-sprue": "press “Add a fork sprue” under My tiles",
        "finish": "press “Fill the empty cells” under Check a map",
        "more-tiles": "add a box under My tiles",
        "repair": "press “Repair” under Check a map",
        "zoom": "in a terminal, run “mightytiles globe zoom” on it",
    }

    def __init__(self, form: str) -> None:
        self.labels = labels_in("settings") | labels_in(form)
        super().__init__(self.labels)

    def setting(self, name: str, value: object = None) -> str:
        label = f"“{self.labels.get(name, name.replace('_', ' ').capitalize())}”"
        return label if value is None else f"{label} ({self._value(name, value)})"

    def remedy(self, verb: Verb, name: str, value: object) -> str:
        label = self.setting(name)
        if verb != "set":
            return f"leave {label} empty" if verb == "unset" else f"try another {label}"
        if value is None or value is True:
            return f"tick {label}" if value else f"give {label}"
        return f"set {label} to {self._value(name, value)}"

    def _value(self, name: str, value: object) -> str:
        if name == "shape":
            return parse_shape(str(value)).in_words()
        options = _page().partition(f'<select name="{name}"')[2].partition("</select>")[0]
        shown: dict[str, str] = dict(re.findall(r'value="(\w+)">([^<]+)', options))
        return shown.get(str(value), str(value))
