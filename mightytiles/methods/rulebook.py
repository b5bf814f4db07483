"""The box's own method: two mountains, then tiles drawn blind and laid against the map."""

from collections.abc import Iterator

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError
from mightytiles.grid.board import OUTSIDE
from mightytiles.grid.edges import EDGES_IN
from mightytiles.layout import Layout
from mightytiles.methods.budget import Budget
from mightytiles.methods.closing_guide import pieces_for
from mightytiles.methods.course import OPEN, Course, Mark, Move
from mightytiles.methods.journal import Journal
from mightytiles.methods.kit import Piece, kits_for
from mightytiles.methods.pins import pinned_course
from mightytiles.methods.recipe import Recipe
from mightytiles.tiles.inventory import TileFace

_FRESH_STARTS, _TAKE_BACKS, _PLACES_IN_VIEW = 40, 25, 40


def make_by_rulebook(
    sketch: Layout, recipe: Recipe, dice: Dice, budget: Budget, journal: Journal
) -> Layout:
    kits = kits_for(sketch)
    for _ in range(max(min(_FRESH_STARTS, 4000 // len(sketch.faces)), 2)):
        table = _Table(sketch, pinned_course(sketch, dice.choice(kits), recipe.require, {}), dice)
        if table.build(budget):
            for _, told in table.laid:
                journal.explain(told)
            pieces = zip(sketch.board.cells, table.course.pieces, strict=True)
            return sketch.with_faces({cell: piece.face for cell, piece in pieces if piece})
        if not budget.left:
            break
    raise GaveUpError(
        "The rulebook's method got stuck every time with these tiles. "
        "Try another --seed, a smaller map, or --method aasen."
    )


class _Table:
    def __init__(self, sketch: Layout, course: Course, dice: Dice) -> None:
        self.sketch, self.course, self.dice, self.board = sketch, course, dice, sketch.board
        self.stacks = course.kit.inventory.stacks
        self.pile = [stack.count for stack in self.stacks]
        self.laid: list[tuple[Mark, str]] = []
        self.shore: set[int] = set()  # the empty cells beside laid ones
        self._looks = 0  # at places, since the budget was last charged
        self.mountains = [
            (number, side)
            for number, stack in enumerate(self.stacks)
            for side in stack.sides
            if course.kit.inventory.class_of(side.face) == "mountain"
        ]

    def build(self, budget: Budget) -> bool:
        stuck = 0
        while self.course.empty or self.course.promises or self.course.stranded():
            budget.spend(10 + 2 * self._looks)
            self._looks = 0
            if not budget.left:
                return False
            if self.course.empty and self._lay_next():
                continue
            stuck += 1
            if stuck > _TAKE_BACKS:
                return False
            self._take_back(2 + self.dice.below(2 * stuck + len(self.board) * stuck // 200))
        return True

    def _lay_next(self) -> bool:
        places = self._places()
        if len(self.laid) < 2 and self._lay_mountain(places, "a mountain starts the map"):
            return True
        pile = list(self.pile)
        while any(pile):
            number = self.dice.weighted(pile)
            pile[number] = 0
            up, *down = self.dice.shuffled(self.stacks[number].sides)
            drew = f"drew {up.face.in_words()}"
            if self._lay(number, up, places, drew):
                return True
            if down and self._lay(number, down[0], places, f"{drew}, which fits nowhere; flipped"):
                return True
            if self._lay_mountain(places, f"{drew}, which fits nowhere; a mountain in its place"):
                return True
        return False

    def _places(self) -> list[int]:
        """Places that touch two laid tiles and wall nothing in; the open ends first."""
        if not self.laid:
            deepest = max(self.board.depth)
            return [self.dice.choice([c for c, d in enumerate(self.board.depth) if d == deepest])]
        shore = sorted(self.shore)
        if len(shore) > _PLACES_IN_VIEW:  # no player looks round the whole of a huge map
            glanced = [self.dice.choice(shore) for _ in range(_PLACES_IN_VIEW)]
            shore = [*dict.fromkeys([*self.course.frontier, *glanced])]
        good = [cell for cell in shore if self._is_good_place(cell)]
        places = self.dice.shuffled(good or shore)
        return sorted(places, key=lambda cell: not self.course.needs[cell])

    def _is_good_place(self, cell: int) -> bool:
        laid = [
            other >= 0 and self.course.kinds[other] != OPEN for other in self.board.around[cell]
        ]
        return sum(laid) >= 2 and sum(laid[edge] and not laid[edge - 1] for edge in range(6)) <= 1

    def _lay_mountain(self, places: list[int], told: str) -> bool:
        left = [(number, side) for number, side in self.mountains if self.pile[number]]
        return bool(left) and self._lay(*self.dice.choice(left), places, told)

    def _lay(self, number: int, side: TileFace, places: list[int], told: str) -> bool:
        course, mark = self.course, self.course.mark()
        for cell in places:
            self._looks += 1
            for piece in self._ways(number, side, cell):
                if course.apply(Move(cell, piece)) and self._ends_stay_free(cell):
                    label = self.sketch.label(self.board.cells[cell])
                    self.laid.append((mark, f"{label}: {told}; laid {piece.face}."))
                    self.pile[number] -= 1
                    self._survey(cell)
                    return True
                course.undo(mark)
        return False

    def _ways(self, number: int, side: TileFace, cell: int) -> Iterator[Piece]:
        course, needs, around = self.course, self.course.needs[cell], self.board.around[cell]
        kind = course.kit.inventory.class_of(side.face)
        if kind != "river":
            if cell not in course.capitals if kind == "swamp" else not needs:
                yield Piece(side.face, kind, (number,))
            return
        kinds = [course.kinds[o] if o >= 0 else OPEN if o == OUTSIDE else "hole" for o in around]
        springs = side.face.edges.bit_count() == 1
        if not (needs or springs or "mountain" in kinds):
            return
        for piece in self.dice.shuffled(course.kit.turns[side.face.unturned()]):
            # It carries a river on or begins at one mountain, and its far end is left free.
            facing = [kinds[edge] for edge in EDGES_IN[piece.face.edges & ~needs]]
            begins = [] if needs or springs else ["mountain"]
            if number in piece.demand and [k for k in facing if k != OPEN] == begins:
                yield piece._replace(demand=(number,))

    def _ends_stay_free(self, cell: int) -> bool:
        course = self.course
        return all(
            any(piece.kind in ("river", "swamp") for piece in pieces_for(course, other))
            for other in self.board.touching[cell]
            if course.kinds[other] == OPEN and course.needs[other]
        )

    def _take_back(self, tiles: int) -> None:
        for _ in range(min(tiles, len(self.laid))):
            mark, _ = self.laid.pop()
            move = self.course.moves[-1]
            assert move.piece is not None
            self.pile[move.piece.demand[0]] += 1
            self.course.undo(mark)
            self._survey(move.cell)

    def _survey(self, changed: int) -> None:
        kinds, touching = self.course.kinds, self.board.touching
        for cell in (changed, *touching[changed]):
            if kinds[cell] == OPEN and any(kinds[other] != OPEN for other in touching[cell]):
                self.shore.add(cell)
            else:
                self.shore.discard(cell)
