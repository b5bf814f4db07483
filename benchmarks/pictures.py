"""Draw docs/pictures.png, which shows every built-in picture: python -m benchmarks.pictures"""

from pathlib import Path as File

from mightytiles.art.map_art import Look
from mightytiles.art.markers import marker_shapes
from mightytiles.drawing.pdf import png_bytes
from mightytiles.drawing.shapes import Page, centred_text
from mightytiles.model.campaign import DRAWN_MARKERS
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.tiles.notation import parse_face
from mightytiles.tiles.terrain import PICTURES

_ACROSS, _WIDTH, _HEIGHT, _RADIUS = 7, 122, 92, 32
_EDGED = (
    "plains+road:E-W",
    "woods+road:SE-W",
    "farmland+road:W",
    "plains+road:NE-SE-W",
    "river:NE-SW+road:E-W",
    "plains+coast:W",
    "plains+coast:W-NW",
    "woods+coast:SW-W-NW",
    "river:E-W+coast:W",
    "city+coast:SW-W",
)


def picture_page() -> Page:
    faces = [Face(name) if name != "river" else parse_face("river:E-W") for name in PICTURES]
    faces += map(parse_face, _EDGED)
    page = Page(_ACROSS * _WIDTH, (-(-len(faces) // _ACROSS) + 0.75) * _HEIGHT)
    for number, face in enumerate(faces):
        x, y = (number % _ACROSS + 0.5) * _WIDTH, number // _ACROSS * _HEIGHT + _RADIUS + 6
        for side, mono in ((-1, False), (1, True)):
            page.shapes += Look(mono).tile(face, Inventory(), (x + 28.5 * side, y), _RADIUS)
        page.shapes.append(centred_text((x, y + _RADIUS + 9), str(face), 10))
    for number, marker in enumerate(DRAWN_MARKERS):
        x, y = (number + 0.5) * _WIDTH, int(page.height) - 45
        page.shapes += marker_shapes(marker, "", (x, y), 18)
        page.shapes.append(centred_text((x, y + 28), marker, 10))
    return page


if __name__ == "__main__":
    target = File(__file__).parents[1] / "docs" / "pictures.png"
    target.write_bytes(png_bytes(picture_page(), Look().typeface, 1200))
