"""What a method has to tell the player, since the library never prints."""

from dataclasses import dataclass, field


@dataclass
class Journal:
    explaining: bool = False
    notices: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # every roll and swap, when explaining

    def explain(self, line: str) -> None:
        if self.explaining:
            self.steps.append(line)

    def draft(self) -> "Journal":
        """A journal for an attempt that may be thrown away."""
        return Journal(self.explaining)

    def adopt(self, draft: "Journal") -> None:
        self.notices += draft.notices
        self.steps += draft.steps
