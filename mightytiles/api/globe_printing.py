"""A globe's picture."""

from collections.abc import Sequence

from mightytiles.api.printing import Files, look_for, svg_file
from mightytiles.globe.address import parse_address
from mightytiles.globe.planet import Globe
from mightytiles.messages import Notices
from mightytiles.sheet.globe_map import GlobeMap
from mightytiles.sheet.options import PrintOptions
from mightytiles.sheet.paper import Booklet


def globe_files(
    globe: Globe, marks: Sequence[str], title: str, options: PrintOptions, notices: Notices
) -> Files:
    places = [parse_address(mark, globe.size) for mark in marks]
    picture = GlobeMap(globe, places, look_for(options), title)
    booklet = Booklet(options.paper, picture.look, picture.poster.title)
    booklet.add_page(picture.on_paper(booklet.size))
    return {
        "map.pdf": booklet.finished(notices),
        "map.svg": svg_file(picture.on_screen(), picture.poster.title),
    }
