"""The river search's moves in the order that Aasen's dice give them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mightytiles.chance import Dice
from mightytiles.grid.board import CORNER, OUTSIDE
from mightytiles.grid.edges import EDGES_IN, OPPOSITE, mask_of
from mightytiles.methods.course import OPEN, Course, Flow, Move
from mightytiles.methods.kit import Piece
from mightytiles.tiles.face import Face

SWAMP_EXITS = (0, 1, 1, 1, 2, 2)  # by D6
LONG_SIDE = 12  # tiles; a longer side may start several rivers
_STARTS_TO_TRY = 12


def roll_swamp_exits(dice: Dice, counts_that_fit: Iterable[int]) -> int:
    """A D6, rolled among the faces whose number of exits fits."""
    fitting = set(counts_that_fit)
    return dice.choice([roll for roll in range(1, 7) if SWAMP_EXITS[roll - 1] in fitting])


@dataclass
class DiceGuide:
    dice: Dice
    starts: int = 0  # how many rivers the course should have begun, all told
    last: bool = False  # no later search will lay the river tiles that are owed
    may_add: bool = False  # further rivers may begin, to use up those tiles
    linger: bool = False  # keep rivers on the map while tiles are owed
    hold_heading: bool = False

    def weight(self, course: Course) -> int:
        return 3 if course.frontier and course.started >= self.starts else 10

    def moves(self, course: Course) -> Iterable[Move] | None:
        if course.started < self.starts:
            return self._starts(course)
        if course.frontier:
            return self._draws(course, course.frontier[0])
        if flow := course.stranded():
            exits = [(swamp, edge) for swamp in flow.swamps for edge in course.free_exits(swamp)]
            return [Move(swamp, exits=1 << edge) for swamp, edge in self.dice.shuffled(exits)]
        if self.last and course.rivers_owed():
            return self._starts(course) if self.may_add else ()
        return None

    def _starts(self, course: Course) -> Iterator[Move]:
        rim = course.board.rim
        free = [end for end in rim if course.kinds[end[0]] == OPEN and not course.needs[end[0]]]
        free = [end for end in free if rim[end] != CORNER] or free
        taken = {rim[move.cell, move.entry] for move in course.moves if move.entry is not None}
        taken = {side for side in taken if course.board.side_lengths[side] <= LONG_SIDE}
        places = [end for end in free if rim[end] not in taken] or free
        straights = course.kit.straights
        has_straight = course.stock.room_for(course.kit.any_straight, 1)
        tries = _STARTS_TO_TRY * 20
        while places and tries > 0:
            cell, entry = places.pop(self.dice.below(len(places)))
            inward = sum(
                1 << edge
                for edge, other in enumerate(course.board.around[cell])
                if other >= 0 and course.kinds[other] == OPEN
            )
            fitting = course.kit.fitting(1 << entry, inward & ~course.banned[cell] | 1 << entry)
            faces = [face for face in fitting if face in straights or not has_straight]
            tries -= 20 if faces else 1  # a place where nothing fits costs next to nothing
            for face in self._drawn(course, faces):
                for piece in self.dice.shuffled(fitting[face]):
                    yield Move(cell, piece, entry=entry)

    def _draws(self, course: Course, cell: int) -> Iterator[Move]:
        feeders = course.feeders(cell)
        flow = course.flow(feeders[0])
        for feeder in feeders[1:]:
            flow = flow.joined(course.flow(feeder))
        allowed = course.allowed_edges(cell)
        around = course.board.around[cell]
        for edge in EDGES_IN[allowed] if OUTSIDE in around else ():
            if around[edge] == OUTSIDE and flow.entries >> course.board.rim[cell, edge] & 1:
                allowed &= ~(1 << edge)
        fitting = course.kit.fitting(course.needs[cell], allowed)
        faces = list(fitting)
        # Two rivers join only in a swamp or a fork.
        if len(feeders) > 1 and sum(bool(course.flow(feeder).entries) for feeder in feeders) > 1:
            faces = [face for face in faces if face.edges.bit_count() > 2]
        enders = {}
        if all(course.kinds[feeder] != "swamp" for feeder in feeders):
            wants_source = course.rules.needs_source and not flow.has_source
            enders = {
                piece.face: piece
                for piece in course.enders
                if (piece.kind == "swamp" and cell not in course.capitals)
                or (piece.kind == "mountain" and wants_source)
            }
        owed = self.linger and course.rivers_owed() > 1
        for face in self._drawn(course, [*faces, *enders]):
            if face.edges:
                for piece in self._turns(course, cell, fitting[face], flow, owed):
                    yield Move(cell, piece)
            elif enders[face].kind == "swamp":
                yield from self._swamps(course, cell, enders[face])
            else:
                yield Move(cell, enders[face])

    def _drawn(self, course: Course, faces: list[Face]) -> Iterator[Face]:
        """The faces as blind draws from the free tiles would bring them up."""
        kit = course.kit
        weights = [max(kit.tiles_with[face] - course.used[face], 0) for face in faces]
        leaning = course.promises or self.linger or self.hold_heading
        for number, face in enumerate(faces if leaning else ()):
            promised = any(face in promise.faces for promise in course.promises)
            if promised and face.edges:
                weights[number] *= kit.river_tiles
            elif self.linger and face.edges and kit.is_river_only(face):
                weights[number] *= 8
            elif self.hold_heading and face.shape == "straight":
                weights[number] *= 2
        while any(weights):
            number = self.dice.weighted(weights)
            weights[number] = 0
            yield faces[number]

    def _turns(
        self, course: Course, cell: int, pieces: list[Piece], flow: Flow, owed: bool
    ) -> list[Piece]:
        if len(pieces) == 1:
            return pieces
        pieces = self.dice.shuffled(pieces)
        board, needs = course.board, course.needs[cell]

        def depth(piece: Piece) -> int:
            onward = (board.around[cell][edge] for edge in EDGES_IN[piece.face.edges & ~needs])
            return sum(board.depth[other] if other >= 0 else -1 for other in onward)

        def swerve(piece: Piece) -> int:
            turns = (
                (edge - (flow.heading or 0)) % 6 for edge in EDGES_IN[piece.face.edges & ~needs]
            )
            return sum(min(turn, 6 - turn) for turn in turns)

        tiles_left = course.kit.river_tiles - course.wet
        if tiles_left < 12 and tiles_left <= (board.depth[cell] + 2) * len(course.frontier):
            pieces.sort(key=depth)
        elif owed:
            pieces.sort(key=lambda piece: depth(piece) < 0)
        elif self.hold_heading and flow.heading is not None:
            pieces.sort(key=swerve)
        return pieces

    def _swamps(self, course: Course, cell: int, piece: Piece) -> Iterator[Move]:
        free = [
            edge
            for edge in course.free_exits(cell)
            if not course.needs[course.board.around[cell][edge]] >> OPPOSITE[edge] & 1
        ]
        counts = list(range(min(len(free), 2) + 1))
        while counts:
            roll = roll_swamp_exits(self.dice, counts)
            counts.remove(count := SWAMP_EXITS[roll - 1])
            yield Move(cell, piece, exits=mask_of(self.dice.shuffled(free)[:count]), roll=roll)
