"""Text and tables that flow down portrait pages."""

from collections.abc import Sequence

from mightytiles.art.map_art import Look
from mightytiles.drawing.pdf import pdf_bytes
from mightytiles.drawing.shapes import FAINT, INK, RULE, Page, Path, Shape, Text, line, rectangle
from mightytiles.messages import Notices
from mightytiles.model.printing import PAPERS

MARGIN, FOOT = 36.0, 42.0
LEADING = 1.22


def tick_box(x: float, y: float, size: float = 7.5) -> Path:
    return Path(rectangle(x, y, size, size), None, INK, 0.7)


class Booklet:
    def __init__(
        self, paper: str, look: Look, title: str, colophon: str = "", is_true_size: bool = False
    ) -> None:
        self.colophon = colophon
        self.look, self.typeface, self.title = look, look.typeface, title
        # Past A3, everything is enlarged, as such a page is read from farther off.
        self.zoom = 1 if is_true_size else max(PAPERS[paper][0] / PAPERS["a3"][0], 1)
        self.size = PAPERS[paper][0] / self.zoom, PAPERS[paper][1] / self.zoom
        self.width, self.bottom = self.size[0] - 2 * MARGIN, self.size[1] - FOOT
        self.pages: list[Page] = []
        self.y = self.bottom

    def add_page(self, page: Page, bookmark: str) -> None:
        """A page that is complete in itself."""
        page.bookmarks.append(bookmark)
        self.pages.append(page)
        self.y = self.bottom

    def need(self, height: float) -> None:
        """Start a new page unless this much fits."""
        if self.y + height > self.bottom:
            self.pages.append(Page(*self.size))
            self.y = MARGIN

    def draw(self, shapes: Sequence[Shape]) -> None:
        self.pages[-1].shapes += shapes

    def rule(self, y: float) -> None:
        self.draw([Path(line([(MARGIN, y), (MARGIN + self.width, y)]), None, RULE, 0.5)])

    def heading(self, text: str, keep: float = 40, size: float = 14) -> None:
        """`keep` is how much of what follows must share its page."""
        self.need(2.2 * size + keep)
        self.y += 0.6 * size * (self.y > MARGIN)
        self.draw([Text(MARGIN, self.y + size * 0.85, text, size, True)])
        self.pages[-1].bookmarks.append(text)
        self.y += 1.45 * size

    def paragraph(
        self, text: str, size: float = 9, tick: bool = False, bold: bool = False, gap: float = 0.35
    ) -> None:
        indent = 1.5 * size * tick
        for number, row in enumerate(self.typeface.wrapped(text, self.width - indent, size, bold)):
            self.need(LEADING * size)
            if tick and not number:
                self.draw([tick_box(MARGIN, self.y + 0.1 * size, 0.85 * size)])
            self.draw([Text(MARGIN + indent, self.y + 0.85 * size, row, size, bold)])
            self.y += LEADING * size
        self.y += gap * size

    def table(
        self, rows: Sequence[Sequence[str]], shares: Sequence[float], size: float = 9
    ) -> None:
        """The first row is the header. A long row may run on to the next page."""
        widths = [self.width * share / sum(shares) for share in shares]
        for number, row in enumerate(rows):
            cells = [
                self.typeface.wrapped(text, width - 8, size, not number)
                for text, width in zip(row, widths, strict=True)
            ]
            for index in range(max(map(len, cells))):
                self.need(LEADING * size + 3)
                x = MARGIN
                for lines, width in zip(cells, widths, strict=True):
                    if lines[index : index + 1] not in ([], [""]):
                        self.draw([Text(x, self.y + 0.85 * size, lines[index], size, not number)])
                    x += width
                self.y += LEADING * size
            self.rule(self.y + 0.5)
            self.y += 3
        self.y += 4

    def columns(self, items: Sequence[str], count: int, size: float) -> None:
        """Lines with tick boxes, read down each column in turn."""
        width, pitch = self.width / count, LEADING * size
        rows = [
            (not number, row)
            for item in items
            for number, row in enumerate(self.typeface.wrapped(item, width - 2.2 * size, size))
        ]
        while rows:
            self.need(4 * pitch)
            depth = min(int((self.bottom - self.y) / pitch), -(-len(rows) // count) + 1)
            for column in range(count):
                cut = min(depth, len(rows))
                while 1 < cut < len(rows) and not rows[cut][0]:
                    cut -= 1  # an item's lines stay together
                for number, (first, row) in enumerate(rows[:cut]):
                    x, y = MARGIN + column * width, self.y + number * pitch
                    self.draw([tick_box(x, y + 0.12 * size, 0.8 * size)] * first)
                    self.draw([Text(x + 1.4 * size, y + 0.85 * size, row, size)])
                rows = rows[cut:]
            self.y += depth * pitch

    def _foot(self, page: Page, number: int) -> list[Shape]:
        y, count = page.height - 28, f"Page {number} of {len(self.pages)}"
        colophon = self.colophon * (number == len(self.pages))
        title = self.typeface.shortened(self.title, page.width / 2 - 120, 8)
        return [
            Text(MARGIN, y, title, 8, color=FAINT),
            *[Text(page.width / 2, y, colophon[:60], 7, anchor="middle", color=FAINT)]
            * bool(colophon),
            Text(page.width - MARGIN, y, count, 8, anchor="end", color=FAINT),
        ]

    def finished(self, notices: Notices, numbered: bool = True) -> bytes:
        for number, page in enumerate(self.pages, start=1):
            page.zoom = self.zoom
            page.shapes += self._foot(page, number) if numbered else []
        notices += self.typeface.shortcomings((s for p in self.pages for s in p.shapes), "PDF")
        return pdf_bytes(self.pages, self.typeface, self.title)
