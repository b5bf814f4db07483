"""Lay a map's rivers: finish those that the sketch begins, then add those that the dice ask for."""

import math
from collections.abc import Callable, Sequence

from mightytiles.chance import Dice
from mightytiles.errors import GaveUpError, ImpossibleError
from mightytiles.grid.edges import EDGES_IN, NAMES
from mightytiles.layout import Layout
from mightytiles.methods.budget import Budget
from mightytiles.methods.closing_guide import ClosingGuide
from mightytiles.methods.course import Course, Move
from mightytiles.methods.dice_guide import DiceGuide
from mightytiles.methods.journal import Journal
from mightytiles.methods.packing import pack
from mightytiles.methods.pins import are_exact
from mightytiles.methods.search import Outcome, search
from mightytiles.words import counted, listed

LARGE_MAP = 150  # tiles; the article foresees none larger
_PROOF_MOVES = 12_000
_ROLLED_TRIES, _GIVEN_TRIES, _PATIENCE = 24, 150, 100
_TRIES_BEFORE_PROOF = 4


def rivers_for(tiles: int, roll: int) -> int:
    """The article's D6 table."""
    if tiles > LARGE_MAP:
        return (math.isqrt(4 * tiles) + 3) // 6  # √tiles / 3, rounded
    usual = 0 if tiles <= 14 else 1 if tiles <= 44 else 2 if tiles <= 64 else 3
    return max(usual - (roll == 1) + (roll == 6), 0)


def lay_rivers(
    sketch: Layout,
    courses: Sequence[Course],
    given: int | None,
    roll: int | None,
    dice: Dice,
    budget: Budget,
    journal: Journal,
) -> Course:
    """Finish one of the pinned courses, of which there is one for each way of the tabs.

    A `given` number of rivers is met or refused. One that comes from the `roll` may bend.
    """
    size, wanted = len(sketch.faces), given or 0
    if given is not None:
        _refuse_plainly_impossible(courses, given)
    elif roll:
        wanted = rivers_for(size, roll)
        how = f"D6 = {roll}" if size <= LARGE_MAP else "a large map"
        journal.explain(f"Rivers: {how}, so {counted(wanted, 'river')} on {size} tiles.")
    pinned = len(courses[0].moves)
    job = _Job(sketch, courses, dice, budget.part(90), flexible=given is None)
    course = job.run(wanted)
    count = job.count_rivers(course)
    if count < wanted:
        journal.notices.append(
            f"The dice asked for {counted(wanted, 'river')}, but there are river tiles and room "
            f"for only {count}."
        )
    elif count > wanted and (course.started or not job.pinned_rivers):
        journal.notices.append(
            f"The dice asked for {counted(wanted, 'river')}, but the map has {count}, to use the "
            "river tiles that it can't do without."
        )
    if roll == 1 and not course.wet and rivers_for(size, 2) > wanted:
        journal.notices.append(
            "The D6 for rivers came up 1, so there are none. You can ask for some."
        )
    if given and (systems := len(course.systems())) < given:
        journal.notices.append(
            f"The {given} rivers join up, so the sheet counts them as {systems}."
        )
    if journal.explaining:
        journal.steps += [_told(sketch, m) for m in course.moves[pinned:] if m.piece or m.exits]
    return course


class _Job:
    def __init__(
        self, sketch: Layout, courses: Sequence[Course], dice: Dice, budget: Budget, flexible: bool
    ) -> None:
        self.courses, self.dice, self.flexible = courses, dice, flexible
        self.large = len(sketch.faces) > LARGE_MAP
        self.span = math.isqrt(len(sketch.faces))
        self.pinned = {course: course.mark() for course in courses}
        self.pinned_rivers = courses[0].river_cells()
        self.budget = budget
        self.prover = _Prover(sketch, courses, budget.part(50))
        self.rolling = budget  # what the dice may spend on the number of rivers in hand

    def run(self, wanted: int) -> Course:
        prover = self.prover
        if any(course.frontier or course.stranded() for course in self.courses):
            prover.work(self.dice)

        def by_dice(course: Course) -> bool:
            steps = 60 + 25 * len(course.frontier)
            return search(course, DiceGuide(self.dice), self.rolling, steps) is Outcome.FOUND

        def as_proved(course: Course) -> bool:
            self.rolling.spend(len(prover.moves))
            return course is prover.course and all(map(course.apply, prover.moves))

        closers = [by_dice, as_proved] if prover.course else [by_dice]
        most = max(course.kit.river_tiles for course in self.courses)
        # On a large map each river is found on its own, and the first that isn't is the last.
        counts = range(min(wanted, most), -1, -1) if self.flexible and not self.large else [wanted]
        strict = not self.flexible or any(course.rivers_owed() for course in self.courses)
        packs = strict and not self.large
        for_dice = self.budget.part(25 if packs else 100)
        for count in counts:
            for close in closers:
                is_last = count == counts[-1] and close is closers[-1]
                self.rolling = for_dice.part(100 if is_last else 50)
                if course := self._try(close, count):
                    return course
        self.rolling = self.budget.part(50)
        for course in self.courses if packs and not (self.flexible and prover.course) else ():
            if any(close(course) for close in closers):
                starts = None if self.flexible else wanted - self.count_rivers(course)
                part = self.rolling.part(100 // len(self.courses))
                if (starts or 0) >= 0 and pack(course, starts, self.dice, part):
                    return course
            course.undo(self.pinned[course])
        prover.work(self.dice)
        if not (course := prover.course):
            raise GaveUpError(prover.why_unfinished())
        if as_proved(course) and (self.flexible or self.count_rivers(course) == wanted):
            return course
        raise GaveUpError(
            f"No way was found to lay exactly {counted(wanted, 'river')} with these tiles. "
            "Try another --seed, or leave out --rivers."
        )

    def count_rivers(self, course: Course) -> int:
        """The systems that hold a typed river, and the rivers begun on the rim."""
        typed = len({course.root(cell) for cell in self.pinned_rivers})
        return typed + course.started or len(course.systems())

    def _try(self, close: Callable[[Course], bool], count: int) -> Course | None:
        tries = _ROLLED_TRIES if self.flexible else _GIVEN_TRIES
        if any(course.rivers_owed() for course in self.courses):
            tries = _GIVEN_TRIES
        # Each try at many rivers is long, so there are fewer of them.
        for attempt in range(3 if self.large else min(tries, 3 * _GIVEN_TRIES // max(count, 1))):
            if attempt >= _TRIES_BEFORE_PROOF:
                # The proof keeps pace with dice that fail. It has its own, to leave their rolls be.
                self.prover.work(Dice(self.budget.spent), until=self.budget.spent // 4)
            if not self.rolling.left:
                break
            course = self.dice.choice(self.courses)
            if close(course):
                starts = count - self.count_rivers(course)
                if (starts >= 0 or self.flexible) and self._add(course, starts, attempt):
                    return course
            course.undo(self.pinned[course])
        return None

    def _add(self, course: Course, starts: int, attempt: int) -> bool:
        owed = course.rivers_owed()
        guide = DiceGuide(self.dice, linger=bool(owed and attempt), hold_heading=self.large)
        # Restarting a whole large map for one stuck river would cost far more than it should.
        for _ in range(starts if self.large else 0):
            guide.starts = course.started + 1
            if not self._again(course, guide, 40 * self.span, 12):
                if not self.flexible:
                    return False
                break
        while self.large and self.flexible and course.rivers_owed() > self.span:
            guide.starts = course.started + 1
            if not self._again(course, guide, 40 * self.span, 12):
                return False
        guide.starts = course.started if self.large else starts
        guide.last, guide.may_add = True, self.flexible and (attempt > 3 or not starts)
        steps = 40 + 12 * self.span * max(starts, 1) + 20 * owed
        return self._again(course, guide, steps, 12 if self.large else 1)

    def _again(self, course: Course, guide: DiceGuide, steps: int, times: int) -> bool:
        # A river that is stuck far from its fault is quicker to start again than to unpick.
        patience = _PATIENCE if self.large and not guide.last else None
        return any(
            search(course, guide, self.rolling, steps, patience) is Outcome.FOUND
            for _ in range(times)
        )


class _Prover:
    """Looks for any way at all to finish a course, in rounds that grow longer."""

    def __init__(self, sketch: Layout, courses: Sequence[Course], budget: Budget) -> None:
        self.sketch, self.first, self.budget = sketch, courses[0], budget
        self.course: Course | None = None  # the one that `moves` finish; it is left as it was
        self.moves: list[Move] = []
        self._open, self._guide = list(courses), ClosingGuide(Dice(0))
        self._round = 50 + 4 * len(self.first.frontier)
        self._left = _PROOF_MOVES + 10 * self._round

    def work(self, dice: Dice, until: float = math.inf) -> None:
        """Go on until that much is spent, or there is an answer. If it is no, raise it."""
        self._guide.dice, budget = dice, self.budget
        while (
            self._open
            and not self.course
            and self._left > 0
            and budget.left
            and budget.spent < until
        ):
            for course in list(self._open):
                mark = course.mark()
                outcome = search(course, self._guide, budget, self._round)
                if outcome is Outcome.FOUND:
                    self.course, self.moves = course, course.moves[mark.moves :]
                    course.undo(mark)
                    return
                if outcome is Outcome.EXHAUSTED:
                    self._open.remove(course)
                self._left -= self._round
            self._round += self._round // 2
        if not self._open and are_exact(self.first.promises):
            raise ImpossibleError(self._why_impossible())

    def why_unfinished(self) -> str:
        course = self.first
        if owed := self._owed():
            what, cure = f"make rivers of {owed}", "Add dry tiles, use a smaller map"
        elif course.frontier or course.stranded():
            what, cure = "finish the rivers", "Leave more cells open"
        else:
            what, cure = "show every face that --require asks for", "Require less"
        return (
            f"No way was found to {what}, though there may be one. {cure}, or try another --seed."
        )

    def _owed(self) -> str:
        """The river tiles that must be laid for want of any others."""
        owed = self.first.rivers_owed() - sum(promise.is_river for promise in self.first.promises)
        return f"the {counted(owed, 'tile')} with no dry side that the map must use" if owed else ""

    def _why_impossible(self) -> str:
        course, sketch = self.first, self.sketch
        ends = [end for end in course.frontier if self._guide.blame[end]] or list(course.frontier)
        cells = [feeder for end in ends for feeder in course.feeders(end)]
        if not cells and (flow := course.stranded()):
            cells = list(flow.swamps)
        if not cells and course.promises:
            return "No legal map of this outline shows every face that --require asks for."
        if not cells:
            return (
                f"No legal rivers can be made of {self._owed()}. "
                "Add dry tiles, or change the shape."
            )
        names = sketch.labels(sketch.board.cells[cell] for cell in sorted(set(cells)))
        free = course.stock.room_for(course.kit.any_river, course.empty)
        return (
            f"The river at {names} can't be finished legally: every way through the open cells "
            f"was tried, with the {counted(free, 'river tile')} still free. "
            "Open more cells round it, or add river and swamp tiles."
        )


def _refuse_plainly_impossible(courses: Sequence[Course], wanted: int) -> None:
    course = courses[0]
    typed = course.systems()
    finished = [root for root in typed if not (flow := course.flow(root)).ends and not flow.swamps]
    least = max(len(finished), bool(typed), all(course.rivers_owed() for course in courses))
    rim = {cell for cell, _ in course.board.rim if not course.pieces[cell]}
    tiles = max(c.stock.room_for(c.kit.any_river, wanted) + len(c.promises) for c in courses)
    most = len(typed) + min(tiles, len(rim))
    if wanted < least:
        cause = "the typed cells already hold" if typed else "the tiles that must be used make"
        raise ImpossibleError(
            f"--rivers {wanted} can't be met: {cause} at least {counted(least, 'river')}."
        )
    if wanted > most:
        limit = counted(tiles, "free river tile") if tiles < len(rim) else f"{len(rim)} rim cells"
        raise ImpossibleError(
            f"--rivers {wanted} can't be met: each new river starts with a river tile on the rim, "
            f"and there are {limit}. Ask for fewer rivers, or add tiles."
        )


def _told(sketch: Layout, move: Move) -> str:
    label = sketch.label(sketch.board.cells[move.cell])
    exits = listed(NAMES[edge] for edge in EDGES_IN[move.exits])
    if move.piece is None:
        return f"{label}: the swamp needs a further exit, to the {exits}."
    face = move.piece.face
    if move.entry is not None:
        return f"{label}: a river comes in by the {NAMES[move.entry]} edge; laid {face}."
    if move.roll:
        found = f"exits {exits}" if exits else "no exit"
        return f"{label}: drew {face}; D6 = {move.roll}, so {found}."
    return f"{label}: drew {face.in_words()}; laid {face}."
