"""Shapes as a PDF, through reportlab, and as a PNG of that."""

import hashlib
import io
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from mightytiles.drawing.shapes import Group, Op, Page, Path, Shape, Stamp, Text, symbols_in
from mightytiles.drawing.typeface import Typeface, Widths, bundled_font
from mightytiles.errors import InputError
from mightytiles.messages import named
from mightytiles.words import one_line

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
# reportlab keeps its fonts in shared, changing state, and the web page serves many at once.
REPORTLAB = threading.RLock()


# What makes a PNG. Where there is no library for that, the browser has a way of its own.
Raster = Callable[[Page, Typeface, int, bool], bytes]


def pdf_bytes(pages: Sequence[Page], typeface: Typeface, title: str) -> bytes:
    out = io.BytesIO()
    with REPORTLAB:
        # ASCII85 only makes the file larger, and takes a fifth of the time.
        was, rl_config.useA85 = rl_config.useA85, 0
        try:
            _write(out, pages, typeface, title)
        finally:
            rl_config.useA85 = was
    return out.getvalue()


def png_bytes(page: Page, typeface: Typeface, width: int, transparent: bool = False) -> bytes:
    import pypdfium2  # only exports need it

    out = io.BytesIO()
    with REPORTLAB:
        document = pypdfium2.PdfDocument(pdf_bytes([page], typeface, ""))
        paper = (255, 255, 255, 0 if transparent else 255)
        # The size is rounded up, so aim a hair under it.
        image = document[0].render(scale=(width - 0.01) / page.width, fill_color=paper).to_pil()
        image.save(out, "PNG")
        document.close()
    return out.getvalue()


def widths_in(font: bytes) -> Widths:
    face = _fonts(font)[0].face
    return Widths({chr(code): width for code, width in face.charWidths.items()}, face.defaultWidth)


@cache
def _fonts(own: bytes | None) -> list[TTFont]:
    with REPORTLAB:
        if own is None:
            fonts = [TTFont(f"sans-{bold}", str(bundled_font(bold))) for bold in (False, True)]
        else:
            try:
                fonts = [TTFont(hashlib.sha256(own).hexdigest()[:12], io.BytesIO(own))] * 2
            except Exception as error:  # reportlab raises whatever its parser trips on
                raise InputError(
                    named("font") + " needs a TrueType font (.ttf or .ttc)."
                ) from error
        for each in fonts:
            pdfmetrics.registerFont(each)
    return fonts


def _write(out: io.BytesIO, pages: Sequence[Page], typeface: Typeface, title: str) -> None:
    # Naming a first font keeps reportlab's unembedded Helvetica out of the file.
    first_font: Any = _fonts(typeface.own_font)[False].fontName
    canvas = Canvas(out, invariant=1, initialFontName=first_font)
    canvas.setTitle(one_line(title))
    canvas.setCreator("mightytiles")
    canvas.setAuthor("")
    canvas.setSubject("")
    for name, symbol in symbols_in((shape for page in pages for shape in page.shapes), {}).items():
        canvas.beginForm(name, -120, -120, 120, 120)
        _draw(canvas, symbol.shapes, typeface)
        canvas.endForm()
    for number, page in enumerate(pages):
        zoom = page.zoom
        canvas.setPageSize((page.width * zoom, page.height * zoom))
        canvas.addLiteral(f"{zoom:g} 0 0 {-zoom:g} 0 {page.height * zoom:.2f} cm 1 j")
        _draw(canvas, page.shapes, typeface)
        for index, bookmark in enumerate(page.bookmarks):
            canvas.bookmarkPage(key := f"p{number}-{index}")
            canvas.addOutlineEntry(one_line(bookmark), key)
        canvas.showPage()
    canvas.save()


def _draw(canvas: Canvas, shapes: Sequence[Shape], typeface: Typeface) -> None:
    # Paths are written as raw operators: reportlab's path objects take several times as long.
    for shape in shapes:
        if isinstance(shape, Stamp):
            scale = f"{shape.scale:.4f}"
            canvas.addLiteral(f"q {scale} 0 0 {scale} {shape.x:.2f} {shape.y:.2f} cm")
            canvas.doForm(shape.symbol.name)
            canvas.addLiteral("Q")
        elif isinstance(shape, Path) and shape.opacity == 1:
            canvas.addLiteral(_painted(shape))
        elif isinstance(shape, Path):
            canvas.saveState()
            canvas.setFillAlpha(shape.opacity)
            canvas.setStrokeAlpha(shape.opacity)
            canvas.addLiteral(_painted(shape))
            canvas.restoreState()
        elif isinstance(shape, Group):
            canvas.addLiteral(
                f"q {shape.scale:.5f} 0 0 {shape.scale:.5f} {shape.x:.2f} {shape.y:.2f} cm"
            )
            canvas.addLiteral(f"{_outline(shape.clip)} W n" * bool(shape.clip))
            _draw(canvas, shape.shapes, typeface)
            canvas.addLiteral("Q")
        elif isinstance(shape, Text):
            text, font = one_line(shape.text), _fonts(typeface.own_font)[shape.bold]
            back = {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            x = shape.x - (back and back * typeface.width(text, shape.size, shape.bold))
            run = canvas.beginText()
            run.setFont(font.fontName, shape.size)
            run.textOut(text)
            canvas.addLiteral(f"q {_ink(shape.color)} 1 0 0 -1 {x:.2f} {shape.y:.2f} cm")
            canvas.drawText(run)
            canvas.addLiteral("Q")


def _painted(path: Path) -> str:
    if not path.ops:
        return ""
    style = f"{_ink(path.fill)} " if path.fill else ""
    if path.stroke:
        dash = " ".join(f"{length:.2f}" for length in path.dash)
        style += (
            f"{_ink(path.stroke).upper()} {path.width:.2f} w {int(not path.blunt)} J [{dash}] 0 d "
        )
    paint = "B" if path.fill and path.stroke else "f" if path.fill else "S"
    return f"{style}{_outline(path.ops)} {paint}"


def _outline(ops: tuple[Op, ...]) -> str:
    return " ".join([("%.2f " * len(values)) % values + _OPERATORS[op] for op, values in ops])


@lru_cache(maxsize=512)
def _ink(color: str) -> str:
    """A grey is given as one, so that a printer makes it from black alone."""
    parts = [f"{part / 255:.3f}" for part in bytes.fromhex(color[1:])]
    return f"{parts[0]} g" if len(set(parts)) == 1 else f"{' '.join(parts)} rg"
