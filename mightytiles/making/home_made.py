"""What someone has made should show: each home-made terrain is laid at least once."""

from collections import Counter
from collections.abc import Collection

from mightytiles.grid.cells import Cell, distance
from mightytiles.making.request import Attempt
from mightytiles.messages import Notices, Remedy, advice
from mightytiles.model.layout import Layout
from mightytiles.rules.checker import check
from mightytiles.rules.fairness import MINE_CLASSES, specials_of
from mightytiles.rules.wants.scene import Scene
from mightytiles.search.pile import capital_cells
from mightytiles.seating.balance import faced_in, loose_among
from mightytiles.tiles.face import Face
from mightytiles.words import listed

_SWAPS_TO_TRY = 6


def with_home_made_shown(layout: Layout, opened: Collection[Cell], attempt: Attempt) -> Layout:
    inventory, missing = layout.inventory, []
    for terrain in inventory.definitions.values():
        faces = [f for f in inventory.offers if f.terrain == terrain.name and not f.seams]
        if not faces or terrain.special:
            continue
        is_shown = any(face.terrain == terrain.name for face in layout.faces.values())
        if not is_shown and terrain.like != "sea":
            if shown := _showing(layout, faces, opened, attempt):
                layout = shown
            else:
                missing.append(terrain.name)
    if missing:
        cause = f"Your {listed(missing, most=5)} tiles found no place on this map."
        asking = Remedy("set", "require", missing[0], "to have one laid")
        attempt.journal.notices.append(advice(cause, asking))
    return layout


def with_specials_spread(layout: Layout, opened: Collection[Cell], attempt: Attempt) -> Layout:
    """None lies beside another or on a player's doorstep, if a swap can help it."""
    cells, touching = layout.board.cells, layout.board.touching
    capitals = capital_cells(layout)
    specials = specials_of(layout)
    for index in sorted(specials - faced_in(layout)) if specials else ():
        others, cell = capitals | specials - {index}, cells[index]
        if (
            cell not in opened
            or not layout.faces[cell].is_plain
            or others.isdisjoint(touching[index])
        ):
            continue
        is_a_site = layout.classes[index] in MINE_CLASSES
        places = [
            other
            for other in attempt.dice.shuffled(loose_among(layout, opened))
            if (layout.classes[other] in MINE_CLASSES) == is_a_site
            and others.isdisjoint([other, *touching[other]])
        ]
        for other in sorted(places, key=lambda other: distance(cells[other], cell))[:_SWAPS_TO_TRY]:
            trial = layout.with_faces(
                {cell: layout.faces[cells[other]], cells[other]: layout.faces[cell]}
            )
            if _still_wanted(layout, trial, attempt):
                attempt.journal.explain(
                    f"Swap {layout.labels([cell, cells[other]])}: to spread out the special tiles."
                )
                layout, specials = trial, specials ^ {index, other}
                break
    return layout


def how_to_ask_for_the_rest(layout: Layout) -> Notices:
    """Special terrain, roads and coasts are laid only when there is call for them."""
    inventory, faces = layout.inventory, set(layout.faces.values())
    owned = [name for name in inventory.definitions if name in inventory.specials]
    names = [
        name
        for name in (*owned, "road", "coast")
        if (name in owned or name not in inventory.custom)
        and any(inventory.answers_to(face, name) for face in inventory.offers)
        and not any(inventory.answers_to(face, name) for face in faces)
    ]
    if not names:
        return []
    cause = f"Your {listed(names, most=5)} tiles are laid only if asked for, or if others run out."
    return [advice(cause, Remedy("set", "require", names[0], "to have one laid"))]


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
        if old.terrain in inventory.specials or (
            old.terrain in inventory.towns and cell not in loose
        ):
            continue
        if counts[old] == 1 and old.terrain in inventory.definitions:
            continue
        for new in (turn for face in faces for turn in face.turns() if turn.masks == old.masks):
            now = inventory.class_of(new)
            if now == was or (cell in loose and (now in MINE_CLASSES) == (was in MINE_CLASSES)):
                trials.setdefault((now != was, old), (cell, new))
    for (_, old), (cell, new) in sorted(trials.items(), key=lambda trial: trial[0][0]):
        trial = layout.with_faces({cell: new}).with_tiles(touched=opened)
        if (
            _owners(trial) <= owners
            and _still_wanted(layout, trial, attempt)
            and check(trial).legal
        ):
            attempt.journal.explain(f"{layout.label(cell)}: {new} for {old}, so that it shows.")
            return trial
    return None


def _still_wanted(layout: Layout, trial: Layout, attempt: Attempt) -> bool:
    before, after = Scene(layout), Scene(trial)
    return all(want.miss(after) <= want.miss(before) for want in attempt.wants)


def _owners(layout: Layout) -> set[str]:
    """Tiles that are no one's drag no one in."""
    stacks = layout.inventory.stacks
    return {stacks[offer.stack].owner for offer in layout.assignment.tiles.values()} - {""}
