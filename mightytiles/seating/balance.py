"""Seat the players, and move mountains until their mine sites are even."""

from collections.abc import Collection, Sequence

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell, distance
from mightytiles.grid.edges import EDGES_IN
from mightytiles.model.campaign import Player
from mightytiles.model.layout import Layout
from mightytiles.rules.fairness import MINE_CLASSES, Surveyor, bits
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.seating.capitals import Seating, choose_capitals, fairest_seat, seats_apart
from mightytiles.tiles.terrain import LOWLAND
from mightytiles.words import counted

_SMALL_ENOUGH_TO_PROVE = 30  # cells


def seat_players(
    layout: Layout,
    movable: Collection[Cell],
    dice: Dice,
    budget: Budget,
    journal: Journal,
    earlier: Layout | None = None,
) -> Layout:
    """Give a capital to each player without one. Only `movable` cells may be swapped.

    `earlier` is another try at the same map, whose capitals are a good place to start.
    """
    budget.spend(len(layout.faces))
    ground = _Ground(layout, movable, journal)
    board = layout.board
    fixed = [board.index_of[p.capital] for p in layout.players if p.capital in board.index_of]
    newcomers = [player for player in layout.players if player.capital is None]
    surveyor = Surveyor(board, len(fixed) + len(newcomers))
    loose = {cell for cell in ground.loose if ground.classes[cell] == "mountain"}
    sites = {cell for cell, kind in enumerate(ground.classes) if kind in MINE_CLASSES}
    held = {board.index_of.get(cell) for cell, on in layout.campaign.holdings.items() if on.held_by}
    firm = [cell for cell in ground.loose if ground.classes[cell] in LOWLAND]
    drainable = set(ground.loose) if len(firm) > 2 * len(layout.players) else set()
    eligible = [
        cell
        for cell, kind in enumerate(ground.classes)
        if (kind not in ("sea", "swamp") or cell in drainable)
        and cell not in held
        and cell not in fixed
    ]
    land = bits(cell for cell, kind in enumerate(ground.classes) if kind != "sea")
    seating = Seating(
        board,
        surveyor,
        fixed,
        len(newcomers),
        eligible,
        land,
        bits(sites - loose),
        len(loose),
        budget,
    )
    tried = [board.index_of[p.capital] for p in (earlier.players if earlier else ()) if p.capital]
    capitals = _capitals(
        seating, dice, [*fixed, *(c for c in tried if c not in fixed)] if tried else []
    )
    ground.drain(capitals)
    ground.even_out_mines(surveyor, capitals)
    seats = iter(sorted(capitals[len(fixed) :]))
    players = tuple(
        player if player.capital else Player(player.name, player.color, board.cells[next(seats)])
        for player in layout.players
    )
    faces = dict(zip(board.cells, ground.faces, strict=True))
    return layout.changed(players=players).with_faces(faces)


def _capitals(seating: Seating, dice: Dice, earlier: list[int]) -> list[int]:
    board, fixed = seating.board, seating.fixed
    free = [c for c in seating.eligible if not any(c in board.touching[old] for old in fixed)]
    if len(free) >= seating.newcomers:
        seating.eligible = free
        one = seating.newcomers == 1 and len(free) <= 500
        capitals = fairest_seat(seating) if one else choose_capitals(seating, dice, earlier)
        new = capitals[len(fixed) :]
        if not any(other in new for cell in new for other in board.touching[cell]):
            return capitals
    small = len(free) <= _SMALL_ENOUGH_TO_PROVE
    if small and (seats := seats_apart(board, free, seating.newcomers)):
        return [*fixed, *seats]
    players = len(fixed) + seating.newcomers
    proved = (
        len(board) <= _SMALL_ENOUGH_TO_PROVE
        and seats_apart(board, range(len(board)), players) is None
    )
    raise (ImpossibleError if proved else GaveUpError)(
        f"{counted(len(board), 'tile')} leave no room for {players} capitals that stand 2 steps "
        "apart on firm, unclaimed ground. Use a larger map, or fewer players."
    )


class _Ground:
    def __init__(self, layout: Layout, movable: Collection[Cell], journal: Journal) -> None:
        self.layout, self.board, self.journal = layout, layout.board, journal
        self.moved = False
        self.faces = [layout.faces[cell] for cell in self.board.cells]
        self.classes = [layout.inventory.class_of(face) for face in self.faces]
        faced = {
            self.board.around[cell][edge]
            for cell, face in enumerate(self.faces)
            for edge in EDGES_IN[face.edges]
        }
        self.loose = [
            cell
            for cell in sorted(self.board.index_of[cell] for cell in movable)
            if self.classes[cell] not in ("river", "sea") and cell not in faced
        ]

    def drain(self, capitals: Sequence[int]) -> None:
        """Move a swamp from under a capital to the nearest field or wood, and leave swamps be."""
        cells = self.board.cells
        for capital in capitals:
            if self.classes[capital] == "swamp" and capital in self.loose:
                firm = [c for c in self.loose if self.classes[c] in LOWLAND and c not in capitals]
                if firm:
                    nearest = min(firm, key=lambda cell: distance(cells[cell], cells[capital]))
                    self._swap(capital, nearest, "a capital can't stand on swamp")
        self.loose = [cell for cell in self.loose if self.classes[cell] != "swamp"]

    def even_out_mines(self, surveyor: Surveyor, capitals: Sequence[int]) -> None:
        claims = surveyor.claims(capitals)
        # Cells with the same claimants are alike, as far as fairness goes.
        plots: dict[tuple[int, ...], list[int]] = {}
        for cell in self.loose:
            owners = [claim >> cell & 1 for claim in claims]
            worth = surveyor.whole // sum(owners)
            plots.setdefault(tuple(worth * owns for owns in owners), []).append(cell)
        sites = bits(cell for cell, kind in enumerate(self.classes) if kind in MINE_CLASSES)
        [shares] = surveyor.shares(claims, sites)
        while max(shares) - min(shares) > surveyor.whole:
            peaks = {plot: self._having(cells, True) for plot, cells in plots.items()}
            flats = {plot: self._having(cells, False) for plot, cells in plots.items()}
            moves = [
                ([share - a + b for share, a, b in zip(shares, old, new, strict=True)], old, new)
                for old in plots
                if peaks[old]
                for new in plots
                if flats[new]
            ]
            best = min(moves, key=lambda move: _unevenness(move[0]), default=None)
            if best is None or _unevenness(best[0]) >= _unevenness(shares):
                return
            shares, old, new = best
            peak = min(peaks[old], key=self._company)
            flat = max(flats[new], key=lambda cell: self._company(cell, without=peak))
            self._swap(peak, flat, "to even out the mine sites")
        self._gather(plots)

    def _gather(self, plots: dict[tuple[int, ...], list[int]]) -> None:
        """Bring a moved mountain's lonely fellows beside another, where that changes no share."""
        if not self.moved:
            return
        for cells in plots.values():
            for peak in self._having(cells, True):
                if not self._company(peak):
                    flats = [c for c in self._having(cells, False) if self._company(c, peak)]
                    if flats:
                        self._swap(peak, flats[0], "to keep the mountains together")

    def _having(self, cells: list[int], mountain: bool) -> list[int]:
        return [cell for cell in cells if (self.classes[cell] == "mountain") == mountain]

    def _company(self, cell: int, without: int = -1) -> int:
        touching = self.board.touching[cell]
        return sum(self.classes[other] == "mountain" and other != without for other in touching)

    def _swap(self, one: int, other: int, why: str) -> None:
        self.moved = True
        names = [
            f"{self.layout.label(self.board.cells[c])} ({self.faces[c]})" for c in (one, other)
        ]
        self.journal.explain(f"Swap {names[0]} with {names[1]}: {why}.")
        self.faces[one], self.faces[other] = self.faces[other], self.faces[one]
        self.classes[one], self.classes[other] = self.classes[other], self.classes[one]


def _unevenness(shares: Sequence[int]) -> int:
    return sum(share * share for share in shares)
