from mightytiles.grid.board import bits, indexes_in
from mightytiles.rules.wants.scene import Scene
from mightytiles.rules.wants.want import Hints, Limits, Want
from mightytiles.words import counted


class Together(Want):
    FORMS = ("T together",)
    SENTENCES = ("All T is in one patch",)

    def find_limits(self, scene: Scene) -> Limits:
        return Limits(is_one_patch=True)

    def miss(self, scene: Scene) -> int:
        patches = self._patches(scene)
        return sum(1 + patch.bit_count() for patch in patches[1:]) if patches else 1

    def hints(self, scene: Scene) -> Hints:
        if not (patches := self._patches(scene)):
            return Hints(scene.everywhere)
        beside = bits({o for i in indexes_in(patches[0]) for o in scene.board.touching[i]})
        return Hints(beside & ~patches[0], sum(patches[1:]))

    def complaint(self, scene: Scene) -> str:
        patches = counted(len(self._patches(scene)), "patch", "patches")
        return f"the {self.name} is in {patches}" if scene.cells_of(self.what) else "there is none"

    def _patches(self, scene: Scene) -> list[int]:
        """The largest first."""
        unseen, patches = scene.cells_of(self.what), []
        while unseen:
            patch, fresh = 0, unseen & -unseen
            while fresh:
                index = fresh.bit_length() - 1
                patch |= 1 << index
                fresh = (fresh | scene.near(index, 1) & unseen) & ~patch
            patches.append(patch)
            unseen &= ~patch
        return sorted(patches, key=int.bit_count, reverse=True)
