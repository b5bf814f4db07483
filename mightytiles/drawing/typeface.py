"""The font: how wide text is, and how to make it fit."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from mightytiles.drawing.shapes import Shape, Text
from mightytiles.messages import Notices, Remedy, advice
from mightytiles.words import one_line


def bundled_font(bold: bool) -> Path:
    """reportlab's own fonts lack Polish, Czech, Cyrillic and Greek."""
    package = find_spec("font_source_sans_pro")
    assert package is not None and package.origin is not None
    weight = "Semibold" if bold else "Regular"
    return Path(package.origin).parent / "files" / f"SourceSansPro-{weight}.ttf"


class Widths(NamedTuple):
    """In thousandths of the font's size."""

    letters: Mapping[str, float]
    missing: float


@dataclass(frozen=True, eq=False)
class Typeface:
    weights: Sequence[Widths]  # regular, then bold
    own_font: bytes | None = None

    def width(self, text: str, size: float, bold: bool = False) -> float:
        letters, missing = self.weights[bold]
        return 0.001 * size * sum([letters.get(letter, missing) for letter in text])

    def shortcomings(self, shapes: Iterable[Shape], form: str) -> Notices:
        """Notices of the text that a PDF or a PNG of these shapes gets wrong."""
        letters = set(one_line("".join(shape.text for shape in shapes if isinstance(shape, Text))))
        notices = Notices()
        if missing := "".join(sorted(letters - self.weights[0].letters.keys())):
            cause = f"The font can't draw {missing[:20]}, so the {form} has gaps there."
            notices.append(advice(cause, Remedy("set", "font", purpose="a TrueType font that can")))
        if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters):
            notices.append(
                f"Right-to-left text, such as Hebrew or Arabic, isn't laid out properly in the "
                f"{form}: its letters run backwards, and aren't joined."
            )
        return notices

    def shortened(self, text: str, width: float, size: float, bold: bool = False) -> str:
        text = one_line(text)
        if self.width(text, size, bold) <= width:
            return text
        return text[: self._fitting(text, width - self.width("…", size, bold), size, bold)] + "…"

    def wrapped(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        text, lines = " ".join(one_line(text).split()), []
        while (end := self._fitting(text, width, size, bold)) < len(text):
            space = text.rfind(" ", 0, end + 1)
            end = space if space > 0 else max(end, 1)
            lines.append(text[:end])
            text = text[end:].lstrip()
        return [*lines, text] if text or not lines else lines

    def _fitting(self, text: str, width: float, size: float, bold: bool) -> int:
        """How many characters fit."""
        letters, missing = self.weights[bold]
        room = 1000 * width / size
        for count, character in enumerate(text):
            room -= letters.get(character, missing)
            if room < 0:
                return count
        return len(text)


@cache
def typeface(font: bytes | None = None) -> Typeface:
    """The bundled typeface, or the user's own TrueType font."""
    if font is not None:
        from mightytiles.drawing.pdf import widths_in  # reportlab is slow to import

        return Typeface([widths_in(font)] * 2, font)
    # Kept as a table, so that a picture for the screen needs no PDF library.
    weights = json.loads(Path(__file__).with_name("widths.json").read_bytes())
    return Typeface(
        [
            Widths({c: int(w) for w, cs in each["letters"].items() for c in cs}, each["missing"])
            for each in weights
        ]
    )
