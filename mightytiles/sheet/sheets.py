"""The three forms of sheet.pdf: full, brief, and only what has changed."""

from collections.abc import Sequence

from mightytiles.art.map_art import MapArt
from mightytiles.plan import remarks
from mightytiles.plan.changes import Changes
from mightytiles.plan.starts import spreads, starts_table, starts_verdict, what_the_figures_mean
from mightytiles.plan.steps import Step, picks_for, stages_of, steps_for
from mightytiles.plan.tracing import tracings
from mightytiles.rules.fairness import fairness_of
from mightytiles.rules.report import Report
from mightytiles.sheet.build_pages import add_picks, add_stages
from mightytiles.sheet.map_pages import add_map, add_wish, map_poster
from mightytiles.sheet.options import PrintOptions
from mightytiles.sheet.paper import Booklet


def full_sheet(art: MapArt, report: Report, options: PrintOptions, news: Sequence[str]) -> Booklet:
    layout, booklet = art.layout, _opening(art, report, options, news)
    steps = steps_for(layout, options.order)
    _add_players(booklet, art, 14, 9)
    booklet.heading("Pick out the tiles")
    add_picks(booklet, picks_for(steps, layout), layout.inventory)
    for note in _pick_notes(art, steps, options):
        booklet.paragraph(note)
    booklet.heading("Lay the tiles", keep=290)
    booklet.paragraph(remarks.first_words(layout), bold=True)
    add_stages(booklet, art, stages_of(steps, options.order), set())
    _add_ticks(booklet, "Check, then clip", [*tracings(layout), remarks.CLIP])
    _add_ticks(booklet, "Put back the flags and markers", remarks.put_backs(layout))
    return booklet


def brief_sheet(art: MapArt, report: Report, options: PrintOptions, news: Sequence[str]) -> Booklet:
    layout, booklet = art.layout, _opening(art, report, options, news)
    steps = steps_for(layout, options.order)
    roomy = len(steps) <= 50 and not layout.campaign.holdings
    heading, size = (11, 8.0) if roomy else (9, 7.0)
    if len(steps) <= 100:
        _add_players(booklet, art, heading, size)
    elif fairness := fairness_of(layout):
        rows, has_mines = starts_table(fairness)[1:], fairness.has_mine_sites
        starts = "; ".join(f"{row[0]} {', '.join(row[2 : 3 + has_mines])}" for row in rows)
        figures = "Land and mine sites" if has_mines else "Land"
        booklet.paragraph(f"{starts_verdict(fairness)} {figures}: {starts}.", size)
    booklet.heading("Pick out the tiles", size=heading)
    picks = [
        f"{pick.count} × {pick.tile}"
        + (f", from {pick.stack.owner}" if pick.stack and pick.stack.owner else "")
        for pick in picks_for(steps, layout)
    ]
    booklet.columns(picks, 3, size)
    for note in _pick_notes(art, steps, options):
        booklet.paragraph(note, size, gap=0)
    booklet.heading("Lay the tiles", size=heading)
    key = "Each line has the face that goes up, with its edges, then the tile's other face."
    booklet.paragraph(f"{remarks.first_words(layout)} {key}", size)
    lines = [_in_brief(step) for step in steps]
    widest = max(booklet.typeface.width(line, size) for line in lines) + 2.3 * size
    booklet.columns(lines, max(min(int(booklet.width / widest), 2 if roomy else 5), 2), size)
    booklet.heading("Check, clip, and put back the flags", keep=2 * size, size=heading)
    for line in (*tracings(layout), remarks.CLIP, " ".join(remarks.put_backs(layout))):
        if line:
            booklet.paragraph(line, size, tick=True, gap=0)
    return booklet


def change_sheet(art: MapArt, report: Report, options: PrintOptions, changes: Changes) -> Booklet:
    layout, booklet = art.layout, _opening(art, report, options, changes.rename_note())
    booklet.heading("What to change")
    if not changes.sections():
        booklet.paragraph("Nothing on the table changes.")
    for title, lines in changes.sections():
        if title != "Lay" or options.brief:
            _add_ticks(booklet, title, lines, 11)
            continue
        booklet.heading(title, size=11)
        add_picks(booklet, picks_for(changes.steps, layout), layout.inventory)
        there = layout.faces.keys() - {step.cell for step in changes.steps}
        add_stages(booklet, art, stages_of(changes.steps, "rivers"), there)
    return booklet


def _opening(art: MapArt, report: Report, options: PrintOptions, news: Sequence[str]) -> Booklet:
    booklet = Booklet(options.paper, art.look, remarks.title_of(art.layout))
    add_map(booklet, art, report, map_poster(art, report), parts=not options.brief)
    if options.show_wish and art.layout.provenance.wish:
        add_wish(booklet, art)
    if report.problems:
        booklet.heading("Warnings" if report.legal else "This layout is not legal")
        for line in remarks.problem_lines(report):
            booklet.paragraph(line)
    for line in news:
        booklet.paragraph(line)
    return booklet


def _add_players(booklet: Booklet, art: MapArt, heading: float, size: float) -> None:
    if fairness := fairness_of(art.layout):
        booklet.heading("Starts", size=heading)
        booklet.paragraph(starts_verdict(fairness), size, bold=True)
        widths = 3.2, 1.3, 1.1, *[1.6] * fairness.has_mine_sites, 1.1, 6
        booklet.table(starts_table(fairness), widths, size)
        booklet.paragraph(f"{spreads(fairness)} {what_the_figures_mean(fairness)}", size)
    if rows := remarks.holdings_table(art.layout):
        booklet.heading("Who holds what", size=heading)
        booklet.table(rows, (2.2, 5, 2.5, 3.5), size)


def _pick_notes(art: MapArt, steps: list[Step], options: PrintOptions) -> list[str]:
    notes = remarks.pick_notes(steps, art.layout, options.tile_mm)
    return notes + remarks.stock_notes_on_paper(art.layout)


def _add_ticks(booklet: Booklet, title: str, lines: Sequence[str], heading: float = 14) -> None:
    if lines:
        booklet.heading(title, keep=18, size=heading)
    for line in lines:
        booklet.paragraph(line, tick=True)


def _in_brief(step: Step) -> str:
    exact = f" as {step.up.terrain}" if step.up != step.face else ""
    owner = f", {step.stack.owner}" if step.stack and step.stack.owner else ""
    back = step.down.by_shape() if step.down else "one-sided"
    if step.stack and any(map(step.stack.tabs_matter, step.stack.faces)):
        back = step.stack.in_words()
    return step.heading + (f"{exact} ({back}{owner})" if step.stack else "")
