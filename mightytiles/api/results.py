"""What a job that makes or changes a map hands back, and the record that it saves."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from mightytiles.errors import InputError
from mightytiles.limits import MAX_SEED
from mightytiles.model.layout import Layout
from mightytiles.model.parts import Made
from mightytiles.rules.report import Report
from mightytiles.shell import shell_word
from mightytiles.version import __version__

Option = str | int | bool | tuple[str, ...]


@dataclass
class Result:
    layout: Layout
    report: Report
    notices: list[str] = field(default_factory=list)
    explanation: list[str] = field(default_factory=list)


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().randrange(1, 1_000_000)
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}.")
    return seed


def recorded(
    layout: Layout, command: str, seed: int | None, given: Mapping[str, Option | None]
) -> Layout:
    """The layout with its `[made]`. Options are under their command-line names."""
    options = {
        k: v for k, v in given.items() if v is not None and v is not False and v not in ("", ())
    }
    words = ["mightytiles", command]
    for key, value in {**options, **({} if seed is None else {"seed": seed})}.items():
        if (key, value) == ("fill", "spread"):  # saved for the sheet to name, but the default
            continue
        flag = "-i" if key == "inventory" else f"--{key}"
        for each in value if isinstance(value, tuple) else (value,):
            words += [flag] if each is True else [flag, shell_word(str(each), key.upper())]
    return layout.changed(
        made=Made(__version__, seed, " ".join(words), options, layout.fingerprint)
    )
