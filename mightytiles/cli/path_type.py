"""A path on the command line."""

from typing import Any

import click

from mightytiles.files.paths import typed_path


class TypedPath(click.Path):
    """Whether it can be read or written is found out later, and told in our own words."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # Path would take it for the current folder
            self.fail("the name is empty.", param, ctx)
        return typed_path(str(value))
