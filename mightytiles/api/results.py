"""What a job that makes or changes a map hands back."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from mightytiles.model.layout import Layout
from mightytiles.model.printing import PrintOptions
from mightytiles.rules.report import Report


class Result(NamedTuple):
    layout: Layout
    report: Report
    told: Sequence[
        str
    ] = ()  # the rolls that were explained, the cells that were changed, or the news


def seed_or_new(seed: int | None) -> int:
    return random.SystemRandom().randrange(1, 1_000_000) if seed is None else seed


def remembering(layout: Layout, options: PrintOptions) -> Layout:
    lasting = options.lasting()
    return layout.changed(printing=PrintOptions.of(lasting) if lasting else None)
