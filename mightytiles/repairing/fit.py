"""Fit a wish to a stock: the nearest legal map that the inventory can build."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.cells import Cell
from mightytiles.grid.edges import ALL_EDGES, EDGES_IN, OPPOSITE
from mightytiles.messages import Notices, Remedy
from mightytiles.model.layout import Layout
from mightytiles.repairing.duties import ANY_PLAIN, LOOKALIKE, FaceChooser, Settled
from mightytiles.repairing.fewest_changes import Mender
from mightytiles.rules.checker import check, refuse_broken_frame
from mightytiles.rules.rule_sets import DEAD, OPEN
from mightytiles.search.budget import Budget
from mightytiles.search.closing_guide import ClosingGuide, pieces_for
from mightytiles.search.draft import Draft, Move
from mightytiles.search.engine import Outcome, search
from mightytiles.search.pile import Piece, borrowed_cells, piles_for, unlimited
from mightytiles.search.pins import empty_draft
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.words import counted

_MEND_STEPS = 240_000  # a larger map has a larger budget, but no better hope of a proof


class Fit(NamedTuple):
    layout: Layout
    changed: list[Cell]
    proved: bool  # that no legal map changes fewer cells


def fit(wish: Layout, budget: Budget) -> Fit:
    """Change the fewest cells; among equals, prefer a turn, then a like terrain."""
    budget.spend(3 * len(wish.faces))
    if check(wish).legal:
        return Fit(wish.with_tiles(), [], True)
    refuse_broken_frame(wish.with_faces(dict.fromkeys(wish.faces, UNDECIDED)))
    stocked = wish
    if not wish.inventory.stacks:
        stocked = wish.changed(inventory=unlimited(wish.faces.values(), wish.inventory))
    short = len(wish.faces) - len(borrowed_cells(stocked)) - stocked.inventory.total
    if short > 0:
        raise ImpossibleError(
            f"The map has {counted(len(wish.faces), 'tile')} and the inventory has "
            f"{stocked.inventory.total}.",
            *(f"add {short}", Remedy("set", "window", purpose="to cut out a part")),
        )
    piles = piles_for(stocked)
    share = min(_MEND_STEPS, budget.left * 5 // 6 // len(piles))
    menders = [Mender(FaceChooser(stocked, pile), Budget(share, budget)) for pile in piles]
    for mender in menders:
        mender.run()
    menders = [mender for mender in menders if not mender.impossible]
    if not menders:
        raise ImpossibleError(
            "No legal map of this outline can be built: it needs river tiles that make no river."
        )
    least = min(mender.least for mender in menders)
    found = [mender.best for mender in menders if mender.best]
    if all(settled.changes > least for settled in found):
        found += [
            settled for mender in menders for settled in _by_following(mender.chooser, budget)
        ]
    for settled in sorted(found):
        layout = wish.with_faces(dict(zip(wish.board.cells, settled.faces, strict=True)))
        changed = [cell for cell in wish.board.cells if layout.faces[cell] != wish.faces[cell]]
        layout = layout.with_tiles(touched=set(changed))
        if check(layout).legal:
            return Fit(layout, changed, len(changed) == least)
    if borrowed_cells(wish) and wish.inventory.total >= len(wish.faces):
        # An allowance for one cell's shortage may not cover the shortage that the changes leave.
        strict = tuple(entry for entry in wish.ruling.allow if entry.code != "stock-short")
        layout, changed, _ = fit(wish.changed(allow=strict), budget)
        return Fit(layout.changed(allow=wish.ruling.allow), changed, False)
    dry = len(wish.faces) - piles[0].plain_tiles
    raise GaveUpError(
        "No legal map was found near this one, though there may be one."
        + f" It must use {counted(dry, 'tile')} with no dry side, so add dry tiles." * (dry > 0)
    )


def fit_terrains(wish: Layout, budget: Budget, notices: Notices) -> Layout:
    """Fit a wish made with no regard for stock.

    What isn't owned falls back first, so that the fit spends its changes on real shortages.
    """
    inventory = wish.inventory
    seas = sum(inventory.class_of(face) == "sea" for face in wish.faces.values())
    if seas == len(wish.faces) and len(wish.assignment.tiles) < seas:
        raise ImpossibleError("This place is all sea, so there is no land to build. Pick another.")
    if seas and not inventory.fillers_of(Face("sea")):
        notices.append(
            f"The inventory has no sea, so the {counted(seas, 'sea hex', 'sea hexes')} became "
            "swamp, and other land when the swamps ran out."
        )

    def owned(face: Face) -> Face:
        kind = inventory.class_of(face)
        choices = [
            face,
            Face(LOOKALIKE.get(face.terrain, kind), face.edges),
            Face(kind, face.edges),
        ]
        if face.edges.bit_count() == 1:
            choices.append(Face("mountain"))  # the box has no source, so start beside a mountain
        return next((choice for choice in choices if inventory.fillers_of(choice)), face)

    fallbacks = {face: owned(face) for face in set(wish.faces.values())}
    softened = wish.with_faces({cell: fallbacks[face] for cell, face in wish.faces.items()})
    return _of_few_owners(softened, budget).changed(wish=wish.faces)


def _of_few_owners(wish: Layout, budget: Budget) -> Layout:
    """Another owner's tiles come in only where they bring a fifth of the map nearer the wish."""
    nearest, stacks, totals = fit(wish, budget), wish.inventory.stacks, Counter[str]()
    for stack in stacks:
        totals[stack.owner] += stack.count
    owners = [owner for owner, _ in totals.most_common()]
    used = {stacks[row].owner for row in nearest.layout.supply.picks.values()}
    for number in range(1, len(used)):
        theirs = tuple(stack for stack in stacks if stack.owner in owners[:number])
        with suppress(ImpossibleError, GaveUpError):
            fewer = wish.changed(inventory=replace(wish.inventory, stacks=theirs), picks={})
            layout, changed, _ = fit(fewer, budget.part(20))
            if len(changed) < len(nearest.changed) + len(wish.faces) // 5:
                return layout.changed(inventory=wish.inventory, picks={}).with_tiles()
    return nearest.layout


def _by_following(chooser: FaceChooser, budget: Budget) -> Iterable[Settled]:
    """For when the proof runs out of steps: lay the rivers afresh, as wished where that works."""
    dice, size = Dice(0), len(chooser.faces)
    for _ in range(max(3, min(40, 3000 // size))):
        if not budget.left:
            break
        budget.spend(2 * size)
        draft = empty_draft(chooser.wish, chooser.pile)
        if search(draft, _WishGuide(dice, chooser), budget, 400 + 6 * size) is Outcome.FOUND:
            classes = [piece.kind if piece else ANY_PLAIN.kind for piece in draft.pieces]
            edges = [piece.face.edges if piece else 0 for piece in draft.pieces]
            if settled := chooser.settle(chooser.duties(classes, edges)):
                yield settled
    if settled := chooser.settle(chooser.duties([ANY_PLAIN.kind] * size, [0] * size)):
        yield settled


class _WishGuide(ClosingGuide):
    def __init__(self, dice: Dice, chooser: FaceChooser) -> None:
        super().__init__(dice)
        self.faces = chooser.faces
        self.classes = [chooser.pile.inventory.class_of(face) for face in self.faces]
        self.rivers = dice.shuffled(cell for cell, face in enumerate(self.faces) if face.edges)

    def when_closed(self, draft: Draft) -> Iterable[Move] | None:
        for cell in self.rivers:
            if draft.meetings[cell] == OPEN and draft.banned[cell] != ALL_EDGES:
                pieces = pieces_for(draft, cell)
                wished = [p for p in pieces if p.face.edges == self.faces[cell].edges]
                if wished and self._strays(draft, cell, wished[0]):
                    wished = []  # it will be reached from a sounder tile, or dropped
                return [*(Move(cell, piece) for piece in wished[:1]), Move(cell, ban=ALL_EDGES)]
        return super().when_closed(draft)

    def price(self, draft: Draft, cell: int, piece: Piece) -> float:
        as_wished = (piece.kind, piece.face.edges) == (self.classes[cell], self.faces[cell].edges)
        strays = self._strays(draft, cell, piece)
        return 2.0 * (not as_wished) + strays * (2.5 + super().price(draft, cell, piece) / 2)

    def _strays(self, draft: Draft, cell: int, piece: Piece) -> int:
        """How many of the piece's new ends run into something that the wish doesn't have ready."""
        return sum(
            draft.meetings[other] == OPEN
            and draft.rules.meeting(self.classes[other]) == DEAD
            and not self.faces[other].edges >> OPPOSITE[edge] & 1
            for edge in EDGES_IN[piece.face.edges & ~draft.needs[cell]]
            for other in [draft.board.around[cell][edge]]
        )
