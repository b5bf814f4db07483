"""The map as one picture, for a chat or a virtual tabletop."""

from mightytiles.art.map_art import ROOM_FOR_WORDS, MapArt
from mightytiles.art.pictures import bare_picture
from mightytiles.drawing.pdf import Raster
from mightytiles.drawing.shapes import Page
from mightytiles.errors import InputError
from mightytiles.messages import Notices, named
from mightytiles.rules.report import Report
from mightytiles.sheet.map_pages import map_poster, screen_picture

_MOST_PIXELS, _LARGEST_RADIUS, _WIDEST = 100_000_000, 44, 720


def picture_of(art: MapArt, width: int, has_key: bool) -> Page:
    """With no key it is the map alone, so that its hexes can be lined up with another grid."""
    # Lettering is left out where the hexes come out too small to read it.
    radius = min(width / bare_picture(art.layout.faces, 1, 0)[0].width, _LARGEST_RADIUS)
    if has_key:
        # The key keeps its size against the page, or it couldn't be read on a phone.
        across = bare_picture(art.layout.faces, 1, 0)[0].width
        radius = min(radius, max(_WIDEST / across, ROOM_FOR_WORDS))
        return screen_picture(art, map_poster(art, Report(())), radius=radius)
    page, frame = bare_picture(art.layout.faces, radius, 0)
    page.shapes += art.draw(frame)
    return page


def png_export(art: MapArt, width: int, has_key: bool, notices: Notices, raster: Raster) -> bytes:
    page = picture_of(art, width, has_key)
    if width * width * page.height / page.width > _MOST_PIXELS:
        raise InputError(named("width", width) + " is over the limit of 100 million pixels here.")
    notices += art.look.typeface.shortcomings(page.shapes, "PNG")
    return raster(page, art.look.typeface, width, False)
