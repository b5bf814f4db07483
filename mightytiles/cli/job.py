"""What the commands share: reading by the reading options, and saving by the printing ones."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from mightytiles.api.inputs import Tiles, load_layout, load_tiles
from mightytiles.api.results import Result
from mightytiles.cli import console
from mightytiles.climate.settings import CHOICES, Climate
from mightytiles.files.disk import new_folder, open_file, read_bytes, write_files
from mightytiles.files.layout.writer import layout_toml
from mightytiles.files.reading import Reading
from mightytiles.model.layout import Layout
from mightytiles.sheet.options import PrintOptions

_PRECIOUS = ("layout.toml", "globe.toml")
_LARGEST_FONT = 200 * 2**20


class Job:
    """One run of a command, with the values of its shared options."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options
        self.title: str | None = options.get("title")
        self.wants_sheet = not options.get("no_sheet")
        self.notices: list[str] = []
        click.get_current_context().call_on_close(self.notify)  # a failure may follow from one

    @cached_property
    def tiles(self) -> Tiles | None:
        tiles = load_tiles(self.options.get("sources", ()), self.notices)
        self.notify()
        return tiles

    @cached_property
    def printing(self) -> PrintOptions:
        given = {
            f.name: self.options[f.name] for f in fields(PrintOptions) if f.name in self.options
        }
        if font := given.get("font"):
            given["font"] = read_bytes(font, _LARGEST_FONT)
        return PrintOptions(**given)

    @property
    def climate(self) -> Climate:
        return Climate(**{name: self.options[name] for name in CHOICES if self.options[name]})

    def read(self, source: Path | Reading, sketch: bool = False) -> Layout:
        reading = open_file(source) if isinstance(source, Path) else source
        rules, shifted = self.options.get("rules"), self.options.get("shifted")
        read_as = self.options.get("read_as", ())
        layout = load_layout(reading, self.notices, self.tiles, rules, shifted, sketch, read_as)
        self.notify()
        return layout.changed(title=self.title) if self.title else layout

    def notify(self, *notices: str) -> None:
        console.notify([*self.notices, *notices])
        self.notices.clear()

    def printed(
        self, result: Result, since: Layout | None = None, earlier: Layout | None = None
    ) -> dict[str, bytes]:
        """With `since`, only the changes. With `earlier`, the whole map and its renamed cells."""
        if not self.wants_sheet:
            return {}
        from mightytiles.api.printing import sheet_files  # reportlab is slow to import

        with console.progress("Drawing the sheet"):
            return sheet_files(
                result.layout, result.report, self.printing, self.notices, since, earlier
            )

    def save_map(self, result: Result, stem: str, earlier: Layout | None = None) -> list[Path]:
        return self._save_layout(result.layout, self.printed(result, earlier=earlier), stem)

    def save_atlas(
        self, layout: Layout, stem: str, stages: Sequence[tuple[str, Layout]] = ()
    ) -> list[Path]:
        files = {}
        if self.wants_sheet:
            from mightytiles.api.printing import atlas_files  # reportlab is slow to import

            with console.progress("Drawing the atlas"):
                files = atlas_files(layout, self.printing, self.notices, stages)
        return self._save_layout(layout, files, stem)

    def _save_layout(self, layout: Layout, printed: Mapping[str, bytes], stem: str) -> list[Path]:
        return self.save({**printed, "layout.toml": layout_toml(layout).encode()}, stem)

    def save(self, files: Mapping[str, bytes], stem: str) -> list[Path]:
        """Into -o, or a new folder under output/ that is named after `stem`."""
        folder: Path = self.options["output"] or new_folder(Path("output"), stem)
        paths = {folder / name: data for name, data in files.items()}
        return write_files(paths, [folder / name for name in _PRECIOUS], self.options["force"])

    def finish(self, paths: list[Path]) -> None:
        self.notify()
        for path in paths:
            console.say(f"Wrote {path}")
