from mightytiles.errors import InputError
from mightytiles.grid.board import indexes_in
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Hints, Limits, Want
from mightytiles.tiles.face import Face
from mightytiles.words import listed


class Between(Want):
    FORMS = ("road between T",)
    SENTENCES = ("Roads join every T",)

    def check_reading(self, towns: frozenset[str]) -> None:
        if self.what.terrain not in towns:
            raise InputError(f"{self.name} is not a town. The towns are {listed(sorted(towns))}.")

    def find_limits(self, scene: Scene) -> Limits:
        return Limits(2, with_some=Face("road") if "road" not in scene.inventory.custom else None)

    def miss(self, scene: Scene) -> int:
        return 3 * super().miss(scene) + 2 * max(len(self._groups(scene)) - 1, 0)

    def hints(self, scene: Scene) -> Hints:
        if super().miss(scene):
            return super().hints(scene)
        first, *others = self._groups(scene)
        astray = sum(others) & scene.cells_of(self.what)
        return Hints(
            loss=astray if others[1:] else scene.cells_of(self.what), join=(first, sum(others))
        )

    def obstacle(self, scene: Scene) -> str:
        inventory = scene.inventory
        has_roads = any(face.road for face in (*inventory.offers, *scene.faces))
        return "" if has_roads or not inventory.stacks else "needs road tiles, and you have none"

    def complaint(self, scene: Scene) -> str:
        if super().miss(scene):
            return super().complaint(scene)
        first, *others = (group & scene.cells_of(self.what) for group in self._groups(scene))
        return (
            f"no road joins {self.labels(scene, sum(others), 'or')} to {self.labels(scene, first)}"
        )

    def _groups(self, scene: Scene) -> list[int]:
        """The networks that reach a T, and each T that has none. The one with most comes first."""
        towns = scene.cells_of(self.what)
        groups = [network for network in scene.roads if network & towns]
        groups += [1 << index for index in indexes_in(towns & ~sum(groups))]
        return sorted(groups, key=lambda group: -(group & towns).bit_count())
