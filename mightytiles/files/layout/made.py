"""A layout's `[made]`. Its format spells a request as a command line, whichever front made it."""

from collections.abc import Mapping
from typing import Any

from mightytiles.model.layout import Layout
from mightytiles.model.parts import Made
from mightytiles.settings import texts_in
from mightytiles.shell import shell_word
from mightytiles.version import __version__

_INPUTS = {"grow": " LAYOUT", "repair": " LAYOUT", "globe zoom": " GLOBE"}


def recorded(layout: Layout, job: str, settings: Mapping[str, Any], place: str = "") -> Layout:
    options = {}
    for name, value in settings.items():
        if value not in (None, ()) and name not in ("seed", "explain"):
            value = ",".join(value) if name == "names" else value
            key = f"{'no-' * (value is False)}{'from' if name == 'start' else name}"
            options[key] = value is False or (
                value if isinstance(value, int | tuple) else str(value)
            )
    seed, words = settings.get("seed"), [f"mightytiles {job}{_INPUTS.get(job, '')} {place}".strip()]
    for key, value in {**options, **({} if seed is None else {"seed": seed})}.items():
        if (key, value) == ("fill", "spread"):  # saved for the sheet to name, but the default
            continue
        flag = "-i" if key == "inventory" else f"--{key.replace('_', '-')}"
        for each in value if isinstance(value, tuple) else (value,):
            words += [flag] if each is True else [flag, shell_word(str(each), key.upper())]
    earlier = layout.provenance.made.options if layout.provenance.made else {}
    if left_out := (*texts_in(earlier.get("without", ())), *(settings.get("without") or ())):
        options["without"] = tuple(dict.fromkeys(left_out))  # for later rerolls and growth
    made = Made(__version__, seed, " ".join(words), options, layout.fingerprint)
    return layout.changed(made=made)
