"""The search for wants: take one that is unmet, do what it hints at, and keep what helps.

A want that stays unmet counts for more each time, until meeting it is worth upsetting others.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, islice, starmap
from operator import and_, le, mul, or_

from mightytiles.chance import Dice
from mightytiles.grid.board import bits, indexes_in
from mightytiles.grid.cells import Cell
from mightytiles.model.layout import Layout
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Want
from mightytiles.search.budget import Budget
from mightytiles.search.pile import Piece
from mightytiles.search.tabletop import Changes, Tabletop
from mightytiles.steering.fences import fences_of, unfitness_for_specials
from mightytiles.steering.relaying import Relayer
from mightytiles.steering.routing import routed
from mightytiles.tiles.face import Face
from mightytiles.tiles.terrain import LOWLAND

_SWAPS_TO_WEIGH, _PATIENCE, _STUCK, _MOST_TO_PAIR = 6, 6, 400, 40
_POLISHES, _PLACES_TO_TRY = 6, 30
_EDGED_WEIGHT = 4  # a river is harder to move than a wood, so the wood gives way


def steered(
    layout: Layout,
    wants: Sequence[Want],
    opened: Collection[Cell],
    dice: Dice,
    budget: Budget,
    keeps_rivers: bool = False,
) -> Layout:
    """The nearest to the wants that is found, of which the earlier ones matter more.

    Only `opened` cells change. With `keeps_rivers`, there are as many rivers as before.
    """
    scene = Scene(layout)
    budget.spend(len(layout.faces) // 4)
    has_specials = any(want.what.terrain in layout.inventory.specials for want in wants)
    if not (any(want.miss(scene) for want in wants) or (has_specials and scene.capitals)):
        return layout
    steerer = _Steerer(Tabletop.of(layout, opened), wants, dice, budget, keeps_rivers)
    before = list(steerer.top.pieces)
    steerer.run()
    steerer.take_back_the_needless(before)
    steerer.drop_idle_specials()
    steerer.place_specials_fairly()
    return steerer.top.as_layout()


class _Steerer:
    def __init__(
        self, top: Tabletop, wants: Sequence[Want], dice: Dice, budget: Budget, keeps_rivers: bool
    ) -> None:
        self.top, self.scene, self.pile = top, top.scene, top.pile
        self.wants, self.dice, self.budget = wants, dice, budget
        self.rivers = len(self.scene.rivers) if keeps_rivers else None
        self.named = {
            w.what: [f for f in self.pile.turns if self.scene.is_named(f, w.what)] for w in wants
        }
        self.weights = [
            1 if any(f.is_plain for f in self.named[w.what]) else _EDGED_WEIGHT for w in wants
        ]
        self.cost = (2 + len(wants)) * (1 + len(top.board) // 300)  # of judging the map
        self.misses, self.polishes = top.misses(wants), 0
        self.fences = fences_of(top, wants)

    @cached_property
    def relayer(self) -> Relayer:
        return Relayer(self.top, self.dice, self.budget)

    def run(self) -> None:
        best, idle, stuck = (self._standing(), list(self.top.pieces)), 0, 0
        while any(self.misses) and self.budget.left and stuck < _STUCK and self.top.free:
            number = self.dice.weighted(
                [w * bool(m) for w, m in zip(self.weights, self.misses, strict=True)]
            )
            idle, stuck = 0 if self._step(self.wants[number]) else idle + 1, stuck + 1
            if idle >= _PATIENCE:
                idle, self.weights = (
                    0,
                    [w + bool(m) for w, m in zip(self.weights, self.misses, strict=True)],
                )
            if self._standing() < best[0]:
                best, stuck = (self._standing(), list(self.top.pieces)), 0
        self.top.change({i: p for i, p in enumerate(best[1]) if p != self.top.pieces[i]})
        self.misses = self.top.misses(self.wants)

    def drop_idle_specials(self) -> None:
        """A special terrain gets no more tiles than its wants need."""
        top, pile = self.top, self.pile
        ordinary = [p for p in pile.plain if not pile.is_special(p) and p.kind != "sea"]
        for index in indexes_in(top.free):
            if pile.is_special(top.pieces[index]):
                any(self._made_if_harmless({index: piece}) for piece in ordinary)

    def place_specials_fairly(self) -> None:
        top, pieces = self.top, self.top.pieces
        free = [index for index in indexes_in(top.free) if pieces[index].face.is_plain]
        for index in [index for index in free if self.pile.is_special(pieces[index])]:
            self.budget.spend(len(free) // 2)
            fitting = (i for i in free if not self.fences[pieces[index].face] >> i & 1)
            places = [
                i
                for i in fitting
                if pieces[i].kind != "sea" and not self.pile.is_special(pieces[i])
            ]
            ranks = {
                i: self.unfitness[i] + 3 * self.dice.fraction()
                for i in places
                if self.unfitness[i] < self.unfitness[index]
            }
            better = (
                i for i in sorted(ranks, key=ranks.__getitem__) if top.suits(i, pieces[index])
            )
            any(
                self._made_if_harmless({index: pieces[i], i: pieces[index]})
                for i in islice(better, _PLACES_TO_TRY)
            )

    @cached_property
    def unfitness(self) -> list[int]:
        return unfitness_for_specials(self.scene)

    def take_back_the_needless(self, before: Sequence[Piece]) -> None:
        """The search wanders, and the map should stay as near as it can to what it was."""
        pieces = self.top.pieces
        changed = [
            i
            for i, old in enumerate(before)
            if old != pieces[i] and not self._made_if_harmless({i: old})
        ]
        for one, other in combinations(changed, 2) if len(changed) <= _MOST_TO_PAIR else ():
            if pieces[one] == before[other] != pieces[other] and pieces[one].face.is_plain:
                self._made_if_harmless({one: before[one], other: before[other]})

    def _made_if_harmless(self, changes: Changes) -> bool:
        """If so, the changes stay."""
        top = self.top
        if len(changes) > 1 and any(
            p.face.seams for i in changes for p in (changes[i], top.pieces[i])
        ):
            return False
        self.budget.spend(self.cost)
        if not all(starmap(top.suits, changes.items())) or not (undo := top.change(changes)):
            return False
        if not (is_harmless := all(map(le, top.misses(self.wants), self.misses))):
            top.change(undo)
        return is_harmless

    def _standing(self) -> tuple[list[bool], int]:
        return [bool(miss) for miss in self.misses], sum(self.misses)

    def _step(self, want: Want) -> bool:
        """Make the best of a few changes, unless it is for the worse. Says whether it helped."""
        now, best = sum(map(mul, self.weights, self.misses)), None
        for changes in self._proposals(want):
            self.budget.spend(self.cost + len(changes))
            blemishes = self._blemishes(changes)
            if changes and (undo := self.top.change(changes)):
                misses = self.top.misses(self.wants)
                rank = sum(map(mul, self.weights, misses)), blemishes
                is_allowed = self.rivers is None or self.rivers == len(self.scene.rivers)
                if is_allowed and (not best or rank < best[0]):
                    best = rank, changes, misses
                self.top.change(undo)
        self.budget.spend(3)
        if not best or best[0][0] > now:
            return False
        self.top.change(best[1])
        self.misses = best[2]
        if any(each.NEEDS_CAPITALS for each in self.wants):
            self.fences = fences_of(self.top, self.wants)
        return best[0][0] < now

    def _blemishes(self, changes: Changes) -> int:
        """What a player would notice: ground under a capital, a tile out of place, a stray sea."""
        classes, touching, blemishes = self.scene.classes, self.top.board.touching, 0
        for index, piece in changes.items():
            old, near = self.top.pieces[index], [classes[other] for other in touching[index]]
            if index in self.scene.capitals:
                blemishes += 20 * ((old.kind in LOWLAND) - (piece.kind in LOWLAND))
            blemishes += 10 * (self.pile.is_special(piece) - self.pile.is_special(old))
            blemishes += 1 + 6 * ((piece.kind == "sea") != (old.kind == "sea"))
            blemishes += (near.count(old.kind) - near.count(piece.kind)) * (
                3 if "sea" in (old.kind, piece.kind) else 1
            )
            blemishes += self.unfitness[index] if self.pile.is_special(piece) else 0
        return blemishes

    def _proposals(self, want: Want) -> Iterator[Changes]:
        top, dice, faces = self.top, self.dice, self.named[want.what]
        gain, loss, join = want.hints(self.scene)
        if join and self.polishes < _POLISHES:  # once there is a road, its towns can't move
            self.polishes += 1
            self.place_specials_fairly()
            gain, loss, join = want.hints(self.scene)
        if join and (road := routed(top, *join, self.fences, dice, self.budget)):
            yield road
            return
        could = top.free & ~_all_of([self.fences[face] for face in faces], top.free)
        gains, losses = indexes_in(gain & could), indexes_in(loss & top.free)
        others = [face for face in self.pile.turns if face not in faces]
        found = 0
        for _ in range(_SWAPS_TO_WEIGH if gains or losses else 0):
            if dice.below(2) if gains and losses else gains:
                index, wanted, partners = dice.choice(gains), faces, losses
            else:
                index, wanted, partners = dice.choice(losses), others, gains
            if changes := self._exchange(index, wanted, partners):
                found += 1
                yield changes
            # Most of a river's tiles can't be changed one at a time.
            elif not any(face.is_plain for face in faces) and not found:
                break
        if (gains or losses) and (not found or not dice.below(_PATIENCE)):
            fences, pieces = self.fences, self._pieces(index, wanted) if wanted is faces else []
            if wanted is not faces:
                fences = {**fences, **{face: fences[face] | 1 << index for face in faces}}
            dear = self._dear()
            yield self.relayer.relaid(index, pieces, fences, dear) or {}

    def _dear(self) -> int:
        return bits({*self.scene.capitals}) | _any_of(
            self.scene.cells_of(what) for what in self.named
        )

    def _pieces(self, index: int, faces: Sequence[Face]) -> list[Piece]:
        """Those that the fences allow there, with the ordinary ones first."""
        allowed = [f for f in self.dice.shuffled(faces) if not self.fences[f] >> index & 1]
        specials, classes = self.scene.inventory.specials, self.scene.inventory.classes
        allowed.sort(
            key=lambda f: (f.terrain in specials, bool(f.seams), classes[f.terrain] == "sea")
        )
        return [piece for face in allowed for piece in self.dice.shuffled(self.pile.turns[face])]

    def _exchange(self, index: int, faces: Sequence[Face], partners: Sequence[int]) -> Changes:
        """One of the faces at the cell: a spare tile, or one that is taken from elsewhere."""
        top, dice, old = self.top, self.dice, self.top.pieces[index]
        alike = [face for face in faces if face.edges.bit_count() == old.face.edges.bit_count()]
        self.budget.spend(2)
        fitting = [p for p in self._pieces(index, alike) if top.suits(index, p)]
        if not fitting:
            return {}
        top.stock.give_back(old.demand)
        spares = (p for p in fitting if p.face.is_plain and top.stock.room_for(p.demand, 1))
        piece = next(spares, fitting[0]) if dice.below(3) == 0 else fitting[0]
        is_spare = top.stock.room_for(piece.demand, 1)
        rivals = set() if is_spare else top.stock.rivals_of(piece.demand)[0]
        top.stock.take(old.demand)
        if is_spare and dice.below(2):
            return {index: piece}
        others = [other for other in partners if dice.below(3)] or indexes_in(top.free)
        swaps = [o for o in others if top.pieces[o].face in faces and top.pieces[o].face.is_plain]
        if swaps and old.face.is_plain and (is_spare or dice.below(2)):
            other = dice.choice(swaps)
            if top.suits(other, old) and top.suits(index, top.pieces[other]):
                return {index: top.pieces[other], other: old}
        if is_spare:
            return {index: piece}
        holders = [o for o in indexes_in(top.free) if o != index and top.pieces[o].demand in rivals]
        holders = [other for other in holders if top.pieces[other].face.is_plain]
        if not holders:
            return {}
        other = dice.choice(holders)
        plain = [p.face for p in self.pile.plain if p.demand not in rivals] or [old.face]
        spare = next((p for p in self._pieces(other, plain) if top.suits(other, p)), None)
        return {index: piece, other: spare} if spare else {}


def _all_of(sets: Sequence[int], cells: int) -> int:
    return reduce(and_, sets, cells)


def _any_of(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
