"""Swap plain tiles, to put open land under the capitals and to even out the mine sites."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from operator import add, mul, sub

from mightytiles.grid.board import bits
from mightytiles.grid.cells import Cell, distance
from mightytiles.grid.edges import EDGES_IN
from mightytiles.model.layout import Layout
from mightytiles.rules.fairness import MINE_CLASSES, MINE_SPREAD, indexes_of, specials_of, spread
from mightytiles.rules.survey import WHOLE, Survey, shares
from mightytiles.search.journal import Journal
from mightytiles.tiles.terrain import LOWLAND


def faced_in(layout: Layout) -> set[int]:
    """The cells that a river, a road or a coast faces."""
    board = layout.board
    faces = map(layout.faces.__getitem__, board.cells)
    return {
        other
        for face, around in zip(faces, board.around, strict=True)
        for edge in EDGES_IN[face.edges | face.road | face.coast]
        if (other := around[edge]) >= 0
    }


def loose_among(layout: Layout, movable: Collection[Cell]) -> list[int]:
    """The cells with ordinary plain land that nothing depends on, so that it can be swapped."""
    rooted = faced_in(layout) | specials_of(layout) | indexes_of(layout, ["sea"])
    indexes = (layout.board.index_of[cell] for cell in movable if layout.faces[cell].is_plain)
    return sorted(index for index in indexes if index not in rooted)


def balanced(
    layout: Layout, loose: list[int], survey: Survey, capitals: Sequence[int], journal: Journal
) -> Layout:
    swapper = _Swapper(layout, loose, journal)
    swapper.clear(capitals)
    swapper.even_out_mines(survey.claims(capitals))
    return layout.with_faces(dict(zip(layout.board.cells, swapper.faces, strict=True)))


class _Swapper:
    def __init__(self, layout: Layout, loose: list[int], journal: Journal) -> None:
        self.layout, self.board, self.loose, self.journal = layout, layout.board, loose, journal
        self.faces = [layout.faces[cell] for cell in self.board.cells]
        self.classes, self.moved = list(layout.classes), False

    def clear(self, capitals: Sequence[int]) -> None:
        """Swap what isn't open land from under a capital with the nearest that is."""
        cells = self.board.cells
        for capital in capitals:
            if self.classes[capital] not in LOWLAND and capital in self.loose:
                fields = [i for i in self.loose if self.classes[i] in LOWLAND and i not in capitals]
                if fields:
                    nearest = min(fields, key=lambda index: distance(cells[index], cells[capital]))
                    self._swap(capital, nearest, "a capital stands on open land")
        for capital in capitals:
            self._drain(capital, capitals)
        self.loose = [i for i in self.loose if self.classes[i] != "swamp" and i not in capitals]

    def _drain(self, capital: int, capitals: Sequence[int]) -> None:
        """Nobody wants to start in a bog: at most a third of its neighbours may be swamp."""
        cells, touching = self.board.cells, self.board.touching
        swamps = [index for index in touching[capital] if self.classes[index] == "swamp"]
        near = set(capitals).union(*(touching[each] for each in capitals))
        for swamp in [i for i in swamps if i in self.loose][
            : max(len(swamps) - len(touching[capital]) // 3, 0)
        ]:
            if fields := [i for i in self.loose if self.classes[i] in LOWLAND and i not in near]:
                nearest = min(fields, key=lambda index: distance(cells[index], cells[swamp]))
                self._swap(swamp, nearest, "no capital is ringed by swamp")

    def even_out_mines(self, claims: Sequence[int]) -> None:
        # Cells with the same claimants are alike, as far as fairness goes.
        plots: dict[tuple[int, ...], list[int]] = {}
        for index in self.loose:
            owners = [claim >> index & 1 for claim in claims]
            worth = WHOLE // (sum(owners) or 1)
            plots.setdefault(tuple(worth * owns for owns in owners), []).append(index)
        sites = shares(
            claims, bits(i for i, kind in enumerate(self.classes) if kind in MINE_CLASSES)
        )
        while spread(sites) > WHOLE * MINE_SPREAD:
            lifted = [
                (_squares(rest := list(map(sub, sites, old))), rest, old)
                for old, indexes in plots.items()
                if self._having(indexes, mountain=True)
            ]
            flat = [new for new, indexes in plots.items() if self._having(indexes, mountain=False)]
            moves = (
                (squares + 2 * sum(map(mul, rest, new)) + _squares(new), rest, old, new)
                for squares, rest, old in lifted
                for new in flat
            )
            if not (best := min(moves, default=None)) or best[0] >= _squares(sites):
                break
            _, rest, old, new = best
            sites = list(map(add, rest, new))
            peak = min(self._having(plots[old], True), key=self._company)
            field = max(self._having(plots[new], False), key=partial(self._company, without=peak))
            self._swap(peak, field, "to even out the mine sites")
        self._gather(plots.values() if self.moved else ())

    def _gather(self, plots: Iterable[list[int]]) -> None:
        """Bring a moved mountain's lonely fellows beside another, where that changes no share."""
        for indexes in plots:
            for peak in self._having(indexes, True):
                if not self._company(peak):
                    fields = [i for i in self._having(indexes, False) if self._company(i, peak)]
                    if fields:
                        self._swap(peak, fields[0], "to keep the mountains together")

    def _having(self, indexes: list[int], mountain: bool) -> list[int]:
        return [index for index in indexes if (self.classes[index] == "mountain") == mountain]

    def _company(self, index: int, without: int = -1) -> int:
        touching = self.board.touching[index]
        return sum(self.classes[other] == "mountain" and other != without for other in touching)

    def _swap(self, one: int, other: int, why: str) -> None:
        self.moved, cells = True, self.board.cells
        names = [f"{self.layout.label(cells[i])} ({self.faces[i]})" for i in (one, other)]
        self.journal.explain(f"Swap {names[0]} with {names[1]}: {why}.")
        self.faces[one], self.faces[other] = self.faces[other], self.faces[one]
        self.classes[one], self.classes[other] = self.classes[other], self.classes[one]


def _squares(figures: Sequence[int]) -> int:
    return sum(map(mul, figures, figures))
