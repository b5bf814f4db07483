"""The three rule sets, and the codes of the problems."""

from typing import NamedTuple


class RuleSet(NamedTuple):
    mountain_sources: bool  # an end may face a mountain
    needs_outlet: bool
    swamp_is_outlet: bool
    needs_two_sides: bool
    needs_source: bool

    @property
    def enders(self) -> tuple[str, ...]:
        """The classes that a river end may face."""
        return ("swamp", "sea", "mountain") if self.mountain_sources else ("swamp", "sea")

    def fault(self, mouths: int, one_side: bool, has_swamp: bool, has_source: bool) -> list[str]:
        """What is wrong with a system that has no dead end and no loop."""
        codes = []
        if self.needs_outlet and not mouths and not (has_swamp and self.swamp_is_outlet):
            codes.append("river-landlocked")
        if self.needs_two_sides and mouths > 1 and one_side:
            codes.append("river-same-side")
        if self.needs_source and not has_source:
            codes.append("river-no-source")
        return codes


RULE_SETS = {
    "aasen": RuleSet(
        mountain_sources=False,
        needs_outlet=True,
        swamp_is_outlet=False,
        needs_two_sides=True,
        needs_source=False,
    ),
    "rulebook": RuleSet(
        mountain_sources=True,
        needs_outlet=True,
        swamp_is_outlet=True,
        needs_two_sides=False,
        needs_source=True,
    ),
    "free": RuleSet(
        mountain_sources=True,
        needs_outlet=False,
        swamp_is_outlet=True,
        needs_two_sides=False,
        needs_source=False,
    ),
}

CODES = (
    "river-dead-end",
    "river-loop",
    "river-landlocked",
    "river-same-side",
    "river-no-source",
    "map-split",
    "stock-short",
    "clips",
    "capital-invalid",
    "map-hole",
    "stand-in",
)
