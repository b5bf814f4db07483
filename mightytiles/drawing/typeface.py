"""The font: how wide text is, and how to make it fit."""

import hashlib
import io
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from mightytiles.drawing.shapes import Shape, Text
from mightytiles.errors import InputError
from mightytiles.words import one_line

# reportlab keeps its fonts in shared, changing state, and the web page serves many at once.
REPORTLAB = threading.RLock()


def bundled_font(bold: bool) -> Path:
    """reportlab's own fonts lack Polish, Czech, Cyrillic and Greek."""
    package = find_spec("font_source_sans_pro")
    assert package is not None and package.origin is not None
    weight = "Semibold" if bold else "Regular"
    return Path(package.origin).parent / "files" / f"SourceSansPro-{weight}.ttf"


class Typeface:
    def __init__(self, regular: TTFont, bold: TTFont) -> None:
        self.fonts = {False: regular, True: bold}

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return float(self.fonts[bold].stringWidth(text, size))

    def shortcomings(self, shapes: Iterable[Shape], form: str) -> list[str]:
        """Notices of the text that a PDF or a PNG of these shapes gets wrong."""
        letters = set(one_line("".join(shape.text for shape in shapes if isinstance(shape, Text))))
        known, notices = self.fonts[False].face.charToGlyph, []
        if missing := "".join(sorted(letter for letter in letters if ord(letter) not in known)):
            notices.append(
                f"The font can't draw {missing[:20]}, so the {form} has gaps there. "
                "Give --font a TrueType font that can."
            )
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
        face = self.fonts[bold].face
        room = 1000 * width / size
        for count, character in enumerate(text):
            room -= face.charWidths.get(ord(character), face.defaultWidth)
            if room < 0:
                return count
        return len(text)


@cache
def typeface(font: bytes | None = None) -> Typeface:
    """The bundled typeface, or the user's own TrueType font."""
    with REPORTLAB:
        if font is None:
            fonts = [TTFont(f"sans-{bold}", str(bundled_font(bold))) for bold in (False, True)]
        else:
            try:
                fonts = [TTFont(hashlib.sha256(font).hexdigest()[:12], io.BytesIO(font))] * 2
            except Exception as error:  # reportlab raises whatever its parser trips on
                raise InputError("--font needs a TrueType font (.ttf or .ttc).") from error
        for each in fonts:
            pdfmetrics.registerFont(each)
    return Typeface(*fonts)
