"""Long seasons, for the tests and the benchmark."""

from mightytiles import Layout, close_round, edit, generate
from mightytiles.chance import Dice

_MARKERS = ("castle", "city", "mine", "army")


def season_of(players: int, tiles: int, rounds: int) -> Layout:
    """In every round each player takes a cell, and two markers are placed."""
    layout, dice = generate(shape=f"hexagon:{tiles}", seed=1, title="A long war"), Dice(2)
    cells, names = list(layout.grid), [f"Warlord {number + 1}" for number in range(players)]
    layout = edit(layout, names=names, capital=dict(zip(dice.shuffled(cells), names, strict=False)))
    for _ in range(rounds):
        hold = dict(zip(dice.shuffled(cells), names, strict=False))
        add = {cell: dice.choice(_MARKERS) for cell in list(hold)[:2]}
        layout = close_round(edit(layout, hold=hold, add=add), note="The war goes on.")
    return layout
