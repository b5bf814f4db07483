"""What someone has made should show: each home-made terrain is laid at least once."""

from collections import Counter
from collections.abc import Collection

from mightytiles.grid.cells import Cell
from mightytiles.making.request import Attempt
from mightytiles.messages import Remedy, advice
from mightytiles.model.layout import Layout
from mightytiles.rules.checker import check
from mightytiles.rules.fairness import MINE_CLASSES
from mightytiles.seating.balance import loose_among
from mightytiles.tiles.face import Face
from mightytiles.words import listed


def with_home_made_shown(layout: Layout, opened: Collection[Cell], attempt: Attempt) -> Layout:
    inventory, missing = layout.inventory, []
    for terrain in inventory.terrains:
        faces = [face for face in inventory.offers if face.terrain == terrain.name]
        is_shown = any(face.terrain == terrain.name for face in layout.faces.values())
        if faces and not is_shown and terrain.like != "sea":
            if shown := _showing(layout, faces, opened, attempt):
                layout = shown
            else:
                missing.append(terrain.name)
    if missing:
        cause = f"Your {listed(missing, most=5)} tiles found no place on this map."
        asking = Remedy("set", "require", missing[0], "to have one laid")
        attempt.journal.notices.append(advice(cause, asking))
    return layout


def _showing(
    layout: Layout, faces: list[Face], opened: Collection[Cell], attempt: Attempt
) -> Layout | None:
    """With one of the faces in place of an ordinary one that does the same for rivers and mines."""
    inventory, owners, counts = layout.inventory, _owners(layout), Counter(layout.faces.values())
    loose = {layout.board.cells[index] for index in loose_among(layout, opened)}
    capitals = {player.capital for player in layout.players}
    trials: dict[tuple[bool, Face], tuple[Cell, Face]] = {}
    for cell in attempt.dice.shuffled(sorted(set(opened) - capitals)):
        old, was = layout.faces[cell], inventory.class_of(layout.faces[cell])
        is_required = any(inventory.is_named(old, name) for name in attempt.require)
        if counts[old] == 1 and (is_required or old.terrain in inventory.custom):
            continue
        for new in (turn for face in faces for turn in face.turns() if turn.edges == old.edges):
            now = inventory.class_of(new)
            if now == was or (cell in loose and (now in MINE_CLASSES) == (was in MINE_CLASSES)):
                trials.setdefault((now != was, old), (cell, new))
    for (_, old), (cell, new) in sorted(trials.items(), key=lambda trial: trial[0][0]):
        trial = layout.with_faces({cell: new}).with_tiles(touched=opened)
        if _owners(trial) <= owners and check(trial).legal:
            attempt.journal.explain(f"{layout.label(cell)}: {new} for {old}, so that it shows.")
            return trial
    return None


def _owners(layout: Layout) -> set[str]:
    """Tiles that are no one's drag no one in."""
    stacks = layout.inventory.stacks
    return {stacks[offer.stack].owner for offer in layout.assignment.tiles.values()} - {""}
