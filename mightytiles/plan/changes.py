"""What to do at the table to turn one map into another."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from mightytiles.grid.cells import Cell, moved, offset_between
from mightytiles.model.layout import Layout
from mightytiles.plan.steps import Step, steps_for
from mightytiles.words import counted, listed

_MOST_RENAMES = 60


@dataclass
class Changes:
    renames: list[str] = field(default_factory=list)
    lifts: list[str] = field(default_factory=list)
    turns: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # the tiles to lay
    pieces: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)  # where anything has changed

    def sections(self) -> list[tuple[str, list[str]]]:
        lay = [step.sentence for step in self.steps]
        titled = [
            ("Lift", self.lifts),
            ("Turn", self.turns),
            ("Lay", lay),
            ("Flags and markers", self.pieces),
        ]
        return [(title, lines) for title, lines in titled if lines]

    def rename_note(self) -> list[str]:
        if not self.renames:
            return []
        some = ", ".join(self.renames[:_MOST_RENAMES]) + ", and so on" * bool(
            self.renames[_MOST_RENAMES:]
        )
        return [f"The map grew north or west, so cells have new names: {some}."]


def changes_between(old: Layout, new: Layout, order: str = "rows") -> Changes:
    """Cells go by their new names throughout."""
    changes, offset = Changes(), offset_between(old.ground.origin, new.ground.origin)
    names = {moved(cell, offset): old.label(cell) for cell in sorted(old.faces)}
    renamed = [cell for cell in names if cell in new.faces and names[cell] != new.label(cell)]
    changes.renames = [f"{names[cell]} is now {new.label(cell)}" for cell in renamed]
    names |= {cell: new.label(cell) for cell in renamed}
    was = {moved(step.cell, offset): step for step in steps_for(old, "rows")}
    now = {step.cell: step for step in steps_for(new, "rows")}
    to_lay = {c: step for c, step in now.items() if c not in was or not _same_tile(was[c], step)}
    for cell, step in was.items():
        if cell not in now or cell in to_lay:
            text = f"Lift the {step.up.in_words()} at {names[cell]}"
            if cell in now and now[cell].up == step.up:
                text += _why_lifted(step, to_lay.values())
            changes.lifts.append(f"{text}.")
        elif step.up != now[cell].up:
            changes.turns.append(_turn(step, now[cell]))
    if {old.assignment.tabs, new.assignment.tabs} == {0, 1}:
        changes.turns.append(
            "The tabs now point the other way, so every tile must be turned or relaid to match."
        )
    changes.steps = steps_for(new, order, only=to_lay)
    changes.pieces = _piece_moves(before := old.moved_by(offset), new, names)
    turned = (cell for cell in now if cell in was and was[cell].up != now[cell].up)
    moves = _pieces(before) - _pieces(new) + (_pieces(new) - _pieces(before))
    changes.cells = sorted({*to_lay, *turned, *(cell for _, cell in moves)}.intersection(new.faces))
    return changes


def _why_lifted(step: Step, to_lay: Iterable[Step]) -> str:
    takers = [other for other in to_lay if _same_tile(step, other)]
    flipped = [other for other in takers if other.up.unturned() != step.up.unturned()]
    if not takers:
        return ": the inventory has changed"
    what = f"its other face, {flipped[0].up.in_words()}," if flipped else "that tile"
    return f": {what} is needed at {listed((other.label for other in flipped or takers), 'or', 3)}"


def _same_tile(one: Step, other: Step) -> bool:
    if not (one.stack and other.stack):
        return one.up.unturned() == other.up.unturned()
    return one.stack == other.stack or (
        one.stack.owner == other.stack.owner and one.stack.kind == other.stack.kind
    )


def _turn(was: Step, now: Step) -> str:
    sixths = [n for n in (1, -1, 2, -2, 3) if was.up.turned(n) == now.up]
    if not sixths:
        return f"Flip the tile at {now.label} from {was.up.in_words()} to {now.face}."
    way = "clockwise" if sixths[0] > 0 else "anticlockwise"
    return f"Turn {now.label} {counted(abs(sixths[0]), 'edge')} {way}, to {now.face}."


def _pieces(layout: Layout) -> Counter[tuple[str, Cell]]:
    found = Counter((f"the capital of {p.name}", p.capital) for p in layout.players if p.capital)
    capitals = {player.name: player.capital for player in layout.players}
    for cell, holding in sorted(layout.campaign.holdings.items()):
        found.update((f"the {marker}", cell) for marker in holding.markers)
        if holding.held_by and capitals[holding.held_by] != cell:
            found[f"a flag of {holding.held_by}", cell] += 1
    return found


def _piece_moves(old: Layout, new: Layout, names: dict[Cell, str]) -> list[str]:
    before, after = _pieces(old), _pieces(new)
    arriving, told = list((after - before).elements()), []
    for piece, cell in (before - after).elements():
        origin = names.get(cell, old.label(cell))
        if target := next((entry for entry in arriving if entry[0] == piece), None):
            arriving.remove(target)
            told.append(f"Move {piece} from {origin} to {new.label(target[1])}.")
        else:
            told.append(f"Take {piece} off {origin}.")
    return told + [f"Put {piece} on {new.label(cell)}." for piece, cell in arriving]
