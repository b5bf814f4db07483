"""A guide that offers every move, so that when the search runs out, the task is impossible.

Why nothing is missed: take any legal way to finish the course. At each open end, its tile is
among the moves. Where a closed system is still illegal, that way must leave by some further
swamp exit, and each exit is tried both taken and banned. Where river tiles are owed, each empty
cell is tried with every river face and with none. Plain tiles that no end faces can't affect
a river, so what remains is the fill, and that is a matching.
"""

from collections import Counter, deque
from collections.abc import Iterable

from mightytiles.chance import Dice
from mightytiles.grid.board import CORNER, OUTSIDE
from mightytiles.grid.cells import distance
from mightytiles.grid.edges import ALL_EDGES, EDGES_IN, OPPOSITE
from mightytiles.methods.course import OPEN, Course, Flow, Move
from mightytiles.methods.kit import Piece


class ClosingGuide:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        # Where the search has failed. Later runs look there first, which finds a proof sooner.
        self.blame: Counter[int] = Counter()

    def weight(self, course: Course) -> int:
        return 6 + 3 * min(len(course.frontier), 24)

    def moves(self, course: Course) -> Iterable[Move] | None:
        if course.frontier:
            return self._at_open_end(course)
        if flow := course.stranded():
            if not can_reach_a_mouth(course, flow, []):
                self.blame[flow.swamps[0]] += 1
                return ()
            for swamp in flow.swamps:
                for edge in course.free_exits(swamp):
                    other = course.board.around[swamp][edge]
                    return Move(swamp, exits=1 << edge), Move(other, ban=1 << OPPOSITE[edge])
            return ()
        return self.when_closed(course)

    def when_closed(self, course: Course) -> Iterable[Move] | None:
        owed = course.rivers_owed()
        if not owed:
            return None
        cells = [
            cell
            for cell, kind in enumerate(course.kinds)
            if kind == OPEN and course.banned[cell] != ALL_EDGES
        ]
        if len(cells) < owed:
            return ()
        cell = min(cells, key=course.board.depth.__getitem__)
        return [
            *self._best_first(course, cell, pieces_for(course, cell)),
            Move(cell, ban=ALL_EDGES),
        ]

    def price(self, course: Course, cell: int, piece: Piece) -> float:
        """Lower is tried sooner: fewer new open ends, and those near the rim or another end."""
        if piece.kind != "river":
            return 9 if cell in course.capitals else 1.5
        board, price = course.board, 0.0
        for edge in EDGES_IN[piece.face.edges & ~course.needs[cell]]:
            other = board.around[cell][edge]
            if other >= 0 and course.kinds[other] == OPEN:
                ends = (end for end in course.frontier[-12:] if end != cell)
                gaps = (distance(board.cells[other], board.cells[end]) for end in ends)
                price += 0.5 + min([board.depth[other] + 0.5, *gaps])
        return price

    def _at_open_end(self, course: Course) -> Iterable[Move]:
        options = {cell: pieces_for(course, cell) for cell in reversed(course.frontier[-24:])}
        cell = min(options, key=lambda cell: len(options[cell]) / (1 + self.blame[cell]))
        if not options[cell]:
            self.blame[cell] += 1
            return ()
        ends: dict[int, list[int]] = {}
        for end in course.frontier:
            for feeder in course.feeders(end):
                ends.setdefault(course.root(feeder), []).append(end)
        for root, its_ends in ends.items():
            if its_ends[-1] in options and not can_reach_a_mouth(
                course, course.flow(root), its_ends
            ):
                self.blame.update(its_ends)
                return ()
        return self._best_first(course, cell, options[cell])

    def _best_first(self, course: Course, cell: int, pieces: list[Piece]) -> list[Move]:
        prices = [self.price(course, cell, piece) + 1.5 * self.dice.fraction() for piece in pieces]
        return [Move(cell, pieces[n]) for n in sorted(range(len(pieces)), key=prices.__getitem__)]


def pieces_for(course: Course, cell: int) -> list[Piece]:
    """Every piece that might go on an empty cell as part of a river."""
    kit = course.kit
    fitting = kit.fitting(course.needs[cell], course.allowed_edges(cell))
    pieces = [piece for turns in fitting.values() for piece in turns]
    feeders = course.feeders(cell)
    if feeders and all(course.kinds[feeder] != "swamp" for feeder in feeders):
        pieces += course.enders
    if course.promises:
        return pieces
    room = {demand: course.stock.room_for(demand, 1) for demand in {p.demand for p in pieces}}
    return [piece for piece in pieces if room[piece.demand]]


def can_reach_a_mouth(course: Course, flow: Flow, ends: list[int]) -> bool:
    """False only when the system needs another mouth and certainly can't get one.

    The flood crosses empty cells, swamps and laid rivers, and each empty cell costs a tile.
    """
    rules, board, kit = course.rules, course.board, course.kit
    lacks_mouth = rules.needs_outlet and not rules.swamp_is_outlet and not flow.mouths
    lacks_side = rules.needs_two_sides and flow.mouths > 1 and flow.on_one_side
    if flow.excused or not (lacks_mouth or lacks_side):
        return True
    if any(piece.kind == "sea" for piece in course.enders):
        return True
    wet_or_swamp = kit.inventory.stacks_with([*kit.rivers, *(p.face for p in course.enders)])
    tiles = course.stock.room_for(wet_or_swamp, len(board)) + len(course.promises)
    costs = dict.fromkeys(ends, 1) | dict.fromkeys(flow.swamps, 0)
    queue = deque(costs)
    while queue:
        cell = queue.popleft()
        piece = course.pieces[cell]
        if costs[cell] > tiles:
            continue
        is_swamp = course.kinds[cell] == "swamp"
        for edge in EDGES_IN[piece.face.edges if piece and not is_swamp else ALL_EDGES]:
            other = board.around[cell][edge]
            if other == OUTSIDE or (other >= 0 and course.kinds[other] == "sea"):
                side = board.rim[cell, edge] if other == OUTSIDE else CORNER
                if not is_swamp and (lacks_mouth or 1 << side != flow.sides):
                    return True
            elif other >= 0:
                there = course.pieces[other]
                if there and there.kind != "swamp" and not there.face.edges >> OPPOSITE[edge] & 1:
                    continue
                cost = costs[cell] + (there is None)
                if cost < costs.get(other, tiles + 1):
                    costs[other] = cost
                    queue.append(other)
    return False
