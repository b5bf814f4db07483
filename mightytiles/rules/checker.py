"""The one checker. Every map that the program makes passes through it."""

from mightytiles.layout import Layout
from mightytiles.rules.outline import capital_problems, outline_problems
from mightytiles.rules.report import Report
from mightytiles.rules.rivers import river_problems
from mightytiles.rules.supply import stock_problems


def check(layout: Layout) -> Report:
    problems = [
        *river_problems(layout),
        *outline_problems(layout),
        *stock_problems(layout),
        *capital_problems(layout),
    ]
    problems.sort(key=lambda problem: problem.severity != "error")
    unchecked = []
    if not layout.inventory.stacks:
        unchecked.append("stock")
    if not layout.assignment.tabs_checked(layout.inventory):
        unchecked.append("clips")
    return Report(tuple(problems), tuple(unchecked))
