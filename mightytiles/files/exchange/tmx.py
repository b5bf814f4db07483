"""Tiled's XML, put in the shape of Tiled's JSON, so that one reader takes both."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from mightytiles.errors import InputError
from mightytiles.limits import MAX_ELEMENTS

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_DEEPEST = 40


def parse_tmx(text: str) -> dict[str, Any]:
    """A map or a tileset. Numbers stay text."""
    if text.count("<") > MAX_ELEMENTS:
        raise InputError(f"this is over the limit of {MAX_ELEMENTS:,} XML tags.")
    try:
        return _converted(ElementTree.fromstring(text.lstrip()), _DEEPEST)
    except ParseError as error:
        raise InputError(f"this is not valid XML: {error}.") from None
    except DefusedXmlException:
        raise InputError("it defines XML entities, which no Tiled file does.") from None


def _converted(element: Element, levels: int) -> dict[str, Any]:
    if not levels:
        raise InputError(f"this is over the limit of {_DEEPEST} levels of nesting.")
    values: dict[str, Any] = {}
    for child in element:
        if child.tag == "properties":
            values["properties"] = [{"value": each.text or ""} | each.attrib for each in child]
        elif child.tag == "data":
            chunks = [chunk.attrib | {"data": _data(chunk)} for chunk in child.findall("chunk")]
            values |= child.attrib | ({"chunks": chunks} if chunks else {"data": _data(child)})
        elif child.tag in _LAYERS:
            layer = _converted(child, levels - 1) | {"type": _LAYERS[child.tag]}
            values.setdefault("layers", []).append(layer)
        elif child.tag in _LISTS:
            values.setdefault(_LISTS[child.tag], []).append(_converted(child, levels - 1))
        elif child.tag in ("polygon", "polyline"):
            values[child.tag] = True
    return element.attrib | values


def _data(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element] or (element.text or "").strip()
