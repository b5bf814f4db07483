from mightytiles.grid.board import bits
from mightytiles.grid.cells import Cell, cell_at, column_of
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Limits, Want


class Along(Want):
    FORMS = ("T along SIDE",)
    SENTENCES = ("T all along the SIDE side",)

    def find_limits(self, scene: Scene) -> Limits:
        cells = self._outermost(scene)
        return Limits(len(cells), forced=bits(scene.board.index_of[cell] for cell in cells))

    def beyond(self, scene: Scene) -> list[Cell]:
        shifted = scene.layout.ground.shifted
        down, across = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}[
            self.side
        ]
        return [
            cell_at(cell[0] + down, column_of(cell, shifted) + across, shifted)
            for cell in self._outermost(scene)
        ]

    def _outermost(self, scene: Scene) -> list[Cell]:
        """Of each row, or of each lettered column."""
        cells, shifted = scene.board.cells, scene.layout.ground.shifted
        inward = reversed(cells) if self.side in ("north", "west") else cells
        by_rows = self.side in ("west", "east")
        return sorted({c[0] if by_rows else column_of(c, shifted): c for c in inward}.values())
