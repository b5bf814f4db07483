"""Make a map: work out what was asked, refuse what can't be, then make, balance and check it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from mightytiles.api.inputs import Tiles
from mightytiles.api.results import Result, recorded, seed_or_new
from mightytiles.chance import Dice
from mightytiles.climate.settings import BANDS, Climate
from mightytiles.errors import ImpossibleError, InputError, MightyTilesError
from mightytiles.files.inventory.whole import built_in
from mightytiles.grid.outlines import Shape, parse_shape
from mightytiles.making.by_dice import make_by_dice
from mightytiles.making.pipeline import Method, make_map
from mightytiles.making.request import Recipe
from mightytiles.model.layout import Layout
from mightytiles.model.players import players_seated, tiles_for, with_players
from mightytiles.rules.rivers import river_problems
from mightytiles.rules.rule_sets import RULE_SETS
from mightytiles.search.budget import Budget
from mightytiles.search.journal import Journal
from mightytiles.search.pile import borrowed_cells
from mightytiles.tiles.assignment import shortages_of
from mightytiles.tiles.face import UNDECIDED, Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.tiles.notation import parse_face_name
from mightytiles.values import as_choice
from mightytiles.words import counted, listed

METHODS = ("aasen", "rulebook", "world")
FILLS = ("spread", "sweep")
_USUAL_PLAYERS = 4


@dataclass(frozen=True)
class Request:
    tiles: Tiles | None = None
    players: int | None = None
    names: tuple[str, ...] = ()
    shape: str | None = None
    seed: int | None = None
    rivers: int | None = None
    method: str = "aasen"
    fill: str | None = None
    balance: bool = True
    require: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    start: Layout | None = None  # a sketch, or a layout to reroll
    reroll: str | None = None
    rules: str | None = None
    title: str | None = None
    climate: Climate = field(default_factory=Climate)
    band: str | None = None
    explain: bool = False


def generate(request: Request) -> Result:
    journal = Journal(request.explain)
    try:
        return _generate(request, journal)
    except MightyTilesError as error:
        error.notices = journal.notices
        raise


def _generate(request: Request, journal: Journal) -> Result:
    _check_choices(request)
    seed = seed_or_new(request.seed)
    dice = Dice(seed)
    sketch, shape = _sketch_for(request, dice)
    known = sketch.inventory.classes
    require, without = (
        [parse_face_name(name, known) for name in names]
        for names in (request.require, request.without)
    )
    if not sketch.inventory.stacks:
        boxes = _boxes_needed(sketch, without)
        sketch = sketch.with_inventory(built_in("core-box").times(boxes))
        journal.notices.append(f"No inventory was given, so this uses {boxes} × core-box.")
    _refuse_shortfalls(sketch, shape, require, without)
    method = _method_for(request, sketch, journal)
    sweep = request.fill == "sweep"
    # Rolled once, or redrawing for fairness would favour maps with no river.
    recipe = Recipe(request.rivers, dice.d6(), sweep, tuple(require), request.climate, request.band)
    budget = Budget.for_cells(len(sketch.faces))
    layout, report = make_map(
        sketch, method, recipe, dice, budget, journal, request.balance and not sweep, without
    )
    options = {
        "inventory": request.tiles.sources if request.tiles else None,
        "from": "SKETCH" if request.start else None,
        "reroll": request.reroll,
        "players": request.players,
        "names": ",".join(request.names),
        "shape": str(shape) if request.shape else None,
        "method": None if request.method == "aasen" else request.method,
        "rules": request.rules,
        "rivers": request.rivers,
        "fill": (request.fill or "spread") if method is make_by_dice else None,
        "no-balance": not request.balance,
        "require": request.require,
        "without": request.without,
        **request.climate.chosen(),
        "band": request.band,
        "title": request.title,
    }
    return Result(
        recorded(layout, "generate", seed, options), report, journal.notices, journal.steps
    )


def candidates(request: Request, count: int) -> list[Result]:
    """Maps from consecutive seeds. Each has a whole budget, to be the map that its seed gives."""
    first = seed_or_new(request.seed)
    return [generate(replace(request, seed=first + n, explain=False)) for n in range(count)]


def _check_choices(request: Request) -> None:
    for value, choices in (
        (request.method, METHODS),
        (request.fill, FILLS),
        (request.band, BANDS),
        (request.rules, RULE_SETS),
    ):
        if value is not None and as_choice(value, choices) != value:
            raise InputError(f"Write {value} in small letters.")
    method = request.method
    if request.reroll and not request.start:
        raise InputError("--reroll needs --from, to say which layout's cells to reopen.")
    if request.start and request.shape:
        raise InputError("--from brings its own outline, so leave out --shape.")
    if method != "world" and (request.band or request.climate.chosen()):
        raise InputError("The climate options and --band are for --method world.")
    if method != "aasen" and request.fill:
        raise InputError("--fill is for --method aasen.")
    if method != "aasen" and request.rules == "aasen":
        raise InputError(f"--method {method} starts rivers at mountains, which aasen forbids.")
    if method == "rulebook" and request.rivers is not None:
        raise InputError("--method rulebook has as many rivers as it draws; leave out --rivers.")
    if (request.rivers or 0) < 0:
        raise InputError("--rivers can't be negative.")


def _sketch_for(request: Request, dice: Dice) -> tuple[Layout, Shape | None]:
    players, shape = request.players, None
    if sketch := request.start:
        reopened = sketch.tiles_in(request.reroll) if request.reroll else []
        if reopened:
            sketch = sketch.with_tiles()
        sketch = sketch.with_faces(dict.fromkeys(reopened, UNDECIDED)).changed(wish={})
    else:
        inventory = request.tiles.inventory if request.tiles else Inventory()
        if request.shape:
            shape = parse_shape(request.shape)
        else:
            players = (len(request.names) or _USUAL_PLAYERS) if players is None else players
            shape = Shape("hexagon", _usual_size(request, max(min(players, 100), 1), inventory))
        sketch = Layout.of(dict.fromkeys(shape.cells(dice), UNDECIDED), inventory=inventory)
    rules = request.rules or sketch.rules
    if request.method != "aasen" and rules == "aasen":
        # Typed rivers that only Aasen's rules allow keep those rules.
        faults = (len([*river_problems(sketch.changed(rules=r))]) for r in (rules, "rulebook"))
        rules = "rulebook" if next(faults) >= next(faults) else rules
    sketch = with_players(sketch, players, request.names)
    sketch = sketch.changed(rules=rules, title=request.title or sketch.title)
    return sketch if request.start else sketch.with_sides_stated(), shape


def _usual_size(request: Request, players: int, inventory: Inventory) -> int:
    if not inventory.stacks:
        box = built_in("core-box")
        inventory = box.times(-(-9 * players // box.total))
    names = [parse_face_name(name, inventory.classes) for name in request.without]
    return tiles_for(players, inventory.without(names).total)


def _boxes_needed(sketch: Layout, without: list[Face]) -> int:
    box = built_in("core-box").without(without)
    pins = Counter(
        face for face in sketch.faces.values() if face != UNDECIDED and box.fillers_of(face)
    )
    boxes = -(-len(sketch.faces) // max(box.total, 1))
    while pins and shortages_of(pins, box.times(boxes)):
        boxes += 1 + boxes // 20
    return boxes


def _refuse_shortfalls(
    sketch: Layout, shape: Shape | None, require: list[Face], without: list[Face]
) -> None:
    usable = sketch.inventory.without(without)
    needed, owned = len(sketch.faces) - len(borrowed_cells(sketch)), usable.total
    if needed > owned:
        has = f"has {owned}"
        if owned < sketch.inventory.total:
            has += f" without {listed(name.by_shape() for name in without)}"
        ways = [f"Add {needed - owned}"]
        if shape and owned:
            rows = owned // shape.width if shape.width else 0
            smaller = (
                replace(shape, size=rows * shape.width)
                if rows
                else Shape("island" if shape.kind == "island" else "hexagon", owned)
            )
            ways.append(f"use {smaller}")
        if sketch.players and shape and 0 < players_seated(owned) < len(sketch.players):
            ways.append(f"play with {counted(players_seated(owned), 'player')}")
        raise ImpossibleError(
            f"{shape or 'The sketch'} needs {counted(needed, 'tile')} and the inventory {has}. "
            f"{', or '.join(ways)}."
        )
    for name in require:
        if not usable.faces_named(name):
            cause = (
                "--without rules it out"
                if sketch.inventory.faces_named(name)
                else "no tile has that face"
            )
            hint = (
                " Forks are on the fork-sprue: -i core-box -i fork-sprue."
                if name.shape == "fork"
                else ""
            )
            raise ImpossibleError(f"--require {name.by_shape()} can't be met: {cause}.{hint}")
    banned = sketch.inventory.offers.keys() - usable.offers.keys()
    if banned and (typed := sorted(c for c, f in sketch.faces.items() if f.unturned() in banned)):
        raise ImpossibleError(
            f"--without rules out what is typed at {sketch.labels(typed)}. Reroll those cells too."
        )


def _method_for(request: Request, sketch: Layout, journal: Journal) -> Method:
    if request.method == "aasen":
        return make_by_dice
    if len(sketch.undecided) < len(sketch.faces):
        journal.notices.append(
            f"--method {request.method} needs an empty outline, so the open cells were filled by "
            f"the dice, under the {sketch.rules} rules."
        )
        return make_by_dice
    # These are imported on demand, as the usual command shouldn't wait for them.
    if request.method == "rulebook":
        from mightytiles.making.by_rulebook import make_by_rulebook

        return make_by_rulebook
    from mightytiles.making.by_climate import make_by_climate

    return make_by_climate
