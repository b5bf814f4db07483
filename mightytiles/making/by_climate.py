"""The climate passes on the table's outline, fitted to the inventory."""

from mightytiles.chance import Dice
from mightytiles.climate.table import table_wish
from mightytiles.errors import GaveUpError
from mightytiles.making.request import Recipe
from mightytiles.model.layout import Layout
from mightytiles.repairing.fit import fit_terrains
from mightytiles.rules.systems import waters_of
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.search.pile import capital_cells
from mightytiles.search.rivers import rivers_for
from mightytiles.tiles.face import Face
from mightytiles.words import counted, listed

_TRIES, _PERCENT_A_FIT = 60, 50


def make_by_climate(
    sketch: Layout, recipe: Recipe, dice: Dice, budget: Budget, journal: Journal
) -> Layout:
    inventory, size = sketch.inventory, len(sketch.faces)
    rivers = recipe.rivers
    if rivers is None:
        rivers = max(rivers_for(size, recipe.river_roll or 1), size >= 30)
    sea_tiles = inventory.tiles_with(inventory.faces_named(Face("sea")))
    for attempt in range(_TRIES if size <= 1000 else 3):
        if attempt and not budget.left:
            break
        budget.spend(4 * size)
        faces = table_wish(sketch.board, recipe.climate, recipe.band, rivers, sea_tiles, dice)
        for capital in capital_cells(sketch):
            if faces[capital] in (Face("swamp"), Face("sea")):
                faces[capital] = Face("grassland")
        wish = sketch.with_faces(dict(zip(sketch.board.cells, faces, strict=True)))
        fitted, notices = fit_terrains(wish.changed(picks={}), budget.part(_PERCENT_A_FIT))
        layout = _with_required(fitted, recipe, dice, budget)
        if layout is None:
            continue
        found = len(waters_of(layout).systems())
        if found == rivers or (
            recipe.rivers is None and (found or attempt >= 2 or not budget.left)
        ):
            journal.explain(f"The climate passes made a wish with {counted(rivers, 'river')}.")
            for cell in sketch.board.cells:
                if (was := wish.faces[cell]) != (now := layout.faces[cell]):
                    journal.explain(f"{sketch.label(cell)}: wished {was}; laid {now}.")
            journal.notices += notices
            return layout.changed(picks=sketch.supply.picks)
    given = {"--rivers": recipe.rivers is not None, "--require": bool(recipe.require)}
    raise GaveUpError(
        f"The climate gave no map that meets {listed(name for name in given if given[name])} "
        "with these tiles. Try another --seed, or ask for less."
    )


def _with_required(layout: Layout, recipe: Recipe, dice: Dice, budget: Budget) -> Layout | None:
    """Put each missing face on some cell where it leaves the map legal."""
    inventory, kept = layout.inventory, set()
    for name in recipe.require:
        named = inventory.faces_named(name)
        shown = [cell for cell, face in sorted(layout.faces.items()) if face.unturned() in named]
        if shown:
            kept.add(shown[0])
            continue
        for cell in dice.shuffled(sorted(layout.faces.keys() - kept))[:60]:
            edges = layout.faces[cell].edges
            turns = [t for face in named for t in face.turns() if t.edges & edges == edges]
            if budget.left and turns and bool(turns[0].edges) == bool(edges):
                wish = layout.with_faces({cell: dice.choice(turns)})
                trial = fit_terrains(wish, budget.part(_PERCENT_A_FIT))[0]
                if trial.faces[cell].unturned() in named and all(
                    trial.faces[other] == layout.faces[other] for other in kept
                ):
                    layout = trial.changed(wish=layout.provenance.wish)
                    kept.add(cell)
                    break
        else:
            return None
    return layout
