from mightytiles.grid.board import indexes_in, steps_from
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Hints, Want

_OPPOSITES = (("north", "south"), ("west", "east"))


class Across(Want):
    FORMS = ("river across",)
    SENTENCES = ("A river runs across the middle",)

    def miss(self, scene: Scene) -> int:
        steps = {side: self._steps_to(scene, side) for sides in _OPPOSITES for side in sides}
        ways = (
            sum(min(map(steps[side].__getitem__, river)) for side in sides)
            for river in map(indexes_in, scene.rivers)
            for sides in _OPPOSITES
        )
        return min(ways) if scene.rivers else self._span(scene) + 1

    def hints(self, scene: Scene) -> Hints:
        outer = [scene.third(side) for sides in _OPPOSITES for side in sides]
        return Hints(
            scene.everywhere & ~(outer[0] | outer[1] | outer[2] | outer[3]) or scene.everywhere
        )

    def obstacle(self, scene: Scene) -> str:
        inventory, span = scene.inventory, self._span(scene) + 1
        wet = inventory.tiles_with(
            f for f in inventory.offers if inventory.class_of(f) in ("river", "swamp")
        )
        is_short = inventory.stacks and wet < span and not scene.cells_of(self.what)
        return f"needs at least {span} river or swamp tiles, and you have {wet}" if is_short else ""

    def complaint(self, scene: Scene) -> str:
        return "no river runs from one third of the map to the opposite one"

    def _steps_to(self, scene: Scene, side: str) -> list[int]:
        def steps() -> list[int]:
            found = steps_from(indexes_in(scene.third(side)), scene.board.touching.__getitem__)
            return [found.get(index, len(scene.board)) for index in range(len(scene.board))]

        return scene.by_outline(("steps to", side), steps)

    def _span(self, scene: Scene) -> int:
        return min(
            min(map(self._steps_to(scene, far).__getitem__, indexes_in(scene.third(near))))
            for near, far in _OPPOSITES
        )
