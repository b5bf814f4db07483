"""The one way that a layout is saved: it is written, read back, and refused unless it is whole."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from mightytiles.errors import InputError
from mightytiles.files.layout.fresh import BRIEF_KEYS, brief_values, format_of, plain_toml
from mightytiles.files.layout.reader import parse_layout
from mightytiles.files.reading import Reading
from mightytiles.files.toml.text import cleaned_toml
from mightytiles.limits import NEWEST_FORMAT
from mightytiles.messages import Notices
from mightytiles.model.layout import Layout

_NAME = "layout.toml"


def layout_toml(layout: Layout, notices: Notices | None = None) -> str:
    """With the comments and the user's own keys of the file that it came from."""
    text, source = plain_toml(layout), layout.provenance.source
    try:
        meant = read_back(text)
    except InputError as error:
        raise InputError(f"Nothing was saved, as it couldn't be opened again:\n{error}") from None
    assert meant.faces == layout.faces
    if not source or source.text == plain_toml(source.as_read):
        return text
    # Few maps need it.
    from mightytiles.files.layout.merge import keeps_all, merged_toml
    from mightytiles.files.layout.raising import without_collisions

    source = replace(source, text=cleaned_toml(Reading(_NAME, source.text.encode())))
    if format_of(layout) == NEWEST_FORMAT:
        unread = set(BRIEF_KEYS) - brief_values(source.as_read).keys()
        said = Notices() if notices is None else notices
        source = replace(source, text=without_collisions(source.text, said, unread))
    # What stays as it was written may mean something else among the changes, as `clips` can.
    for sparing in (True, False)[not source.is_toml :]:
        text = merged_toml(layout, source, sparing)
        with suppress(InputError):
            if read_back(text) == meant and keeps_all(text, source.text):
                return text
    Reading(_NAME, text.encode())  # its size may be the cause
    raise InputError(
        "Nothing was saved, as the layout's comments and your own keys couldn't all be kept. "
        "Move them to another file, and try again."
    )


@lru_cache(maxsize=4)
def read_back(text: str) -> Layout:
    """What has just been written is often the next thing to be read."""
    return parse_layout(Reading(_NAME, text.encode()))
