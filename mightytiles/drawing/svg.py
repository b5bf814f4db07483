"""Shapes as an SVG. svgwrite is no longer developed, so it is kept to this module."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import svgwrite

from mightytiles.drawing.shapes import Group, Op, Page, Path, Shape, Stamp, Symbol, Text, symbols_in
from mightytiles.words import one_line

_FONTS = "'Source Sans Pro', 'Source Sans 3', Calibri, Carlito, 'Segoe UI', Arial, sans-serif"
_FACTORY = svgwrite.Drawing(debug=False)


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
    _draw(drawing, drawing, page.shapes)
    art = "".join(map(_definition, symbols_in(page.shapes, {}).values()))
    return str(drawing.tostring()).replace("<defs />", f"<defs>{art}</defs>", 1)


def svg_parts(shapes: Sequence[Shape]) -> tuple[list[str], list[str]]:
    """The definitions and then the elements, one by one, so that a page can keep those it has."""
    parts = [_element(s) if isinstance(s, Group) else _known_element(s) for s in shapes]
    return [*map(_definition, symbols_in(shapes, {}).values())], [part for part in parts if part]


def _element(shape: Shape) -> str:
    _draw(_FACTORY, group := _FACTORY.g(), [shape])
    return "".join(element.tostring() for element in group.elements)


_known_element = lru_cache(maxsize=2**15, typed=True)(_element)


@lru_cache(maxsize=4096)
def _definition(symbol: Symbol) -> str:
    """Most of a picture's bulk is art that the last picture had too."""
    _draw(_FACTORY, group := _FACTORY.g(id=symbol.name), symbol.shapes)
    return str(group.tostring())


def _draw(drawing: Any, parent: Any, shapes: Sequence[Shape]) -> None:
    for shape in shapes:
        if isinstance(shape, Stamp):
            moved = f"translate({shape.x:.2f} {shape.y:.2f}) scale({shape.scale:.4f})"
            parent.add(drawing.use(f"#{shape.symbol.name}", transform=moved))
        elif isinstance(shape, Path):
            style = {"fill": shape.fill or "none"}
            if shape.stroke:
                style |= {"stroke": shape.stroke, "stroke_width": f"{shape.width:.2f}"}
                style["stroke_linecap"] = "butt" if shape.blunt else "round"
            if shape.dash:
                style["stroke_dasharray"] = " ".join(f"{length:.2f}" for length in shape.dash)
            style |= {"opacity": f"{shape.opacity:.2f}"} if shape.opacity < 1 else {}
            if shape.ops:
                parent.add(drawing.path(_outline(shape.ops), **style))
        elif isinstance(shape, Group):
            _draw(drawing, _group(drawing, parent, shape), shape.shapes)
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


def _group(drawing: Any, parent: Any, shape: Group) -> Any:
    moved = f"translate({shape.x:.2f} {shape.y:.2f}) scale({shape.scale:.5f})"
    group = parent.add(drawing.g(transform=moved))
    if not shape.clip:
        return group
    # Named by its outline, as a web page may show several pictures at once.
    name = f"c{zlib.crc32((outline := _outline(shape.clip)).encode()):x}"
    group.add(drawing.clipPath(id=name)).add(drawing.path(outline))
    return group.add(drawing.g(clip_path=f"url(#{name})"))


def _outline(ops: tuple[Op, ...]) -> str:
    return "".join([op + ("%.1f " * len(values)) % values for op, values in ops])
