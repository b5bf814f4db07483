"""Shapes as an SVG. svgwrite is no longer developed, so it is kept to this module."""

from collections.abc import Sequence
from typing import Any

import svgwrite

from mightytiles.drawing.shapes import Op, Page, Path, Shape, Stamp, Symbol, Text, symbols_in
from mightytiles.words import one_line

_FONTS = "'Source Sans Pro', 'Source Sans 3', Calibri, Carlito, 'Segoe UI', Arial, sans-serif"


def svg_text(page: Page, title: str) -> str:
    size = f"{page.width:.0f}", f"{page.height:.0f}"
    drawing = svgwrite.Drawing(
        size=size,
        viewBox=f"0 0 {' '.join(size)}",
        debug=False,
        font_family=_FONTS,
        stroke_linejoin="round",
    )
    if title:
        drawing.set_desc(title=one_line(title))
    names: dict[Symbol, str] = {}
    symbols_in(page.shapes, names)
    for symbol, name in names.items():
        _draw(drawing, drawing.defs.add(drawing.g(id=name)), symbol.shapes, names)
    _draw(drawing, drawing, page.shapes, names)
    return str(drawing.tostring())


def _draw(drawing: Any, parent: Any, shapes: Sequence[Shape], names: dict[Symbol, str]) -> None:
    for shape in shapes:
        if isinstance(shape, Stamp):
            moved = f"translate({shape.x:.2f} {shape.y:.2f}) scale({shape.scale:.4f})"
            parent.add(drawing.use(f"#{names[shape.symbol]}", transform=moved))
        elif isinstance(shape, Path):
            style = {"fill": shape.fill or "none"}
            if shape.stroke:
                style |= {"stroke": shape.stroke, "stroke_width": f"{shape.width:.2f}"}
                style["stroke_linecap"] = "butt" if shape.blunt else "round"
            if shape.dash:
                style["stroke_dasharray"] = " ".join(f"{length:.2f}" for length in shape.dash)
            parent.add(drawing.path(_outline(shape.ops), **style))
        elif isinstance(shape, Text):
            style = {"fill": shape.color, "font_size": f"{shape.size:.1f}"}
            style |= {"text_anchor": shape.anchor, "font_weight": "600" if shape.bold else "400"}
            at = f"{shape.x:.2f}", f"{shape.y:.2f}"
            parent.add(drawing.text(one_line(shape.text), insert=at, **style))
        else:
            spot = drawing.path(_outline(shape.ops), fill="none", pointer_events="all")
            spot["data-cell"] = shape.key
            spot.set_desc(title=one_line(shape.tooltip))
            parent.add(spot)


def _outline(ops: tuple[Op, ...]) -> str:
    return "".join([op + ("%.1f " * len(values)) % values for op, values in ops])
