"""What a job that makes or changes a map hands back."""

from collections.abc import Sequence
from typing import NamedTuple

from mightytiles.model.layout import Layout
from mightytiles.rules.report import Report


class Result(NamedTuple):
    layout: Layout
    report: Report
    told: Sequence[str] = ()  # the rolls explained, the cells changed, or the news
