"""Every failure that is not a fault of the program's own. Each class carries its exit code."""

from collections.abc import Sequence


class MightyTilesError(Exception):
    """The base of the tree. The message is written for the player."""

    exit_code = 70
    notices: Sequence[str] = ()  # what had been assumed by then


class InputError(MightyTilesError):
    """Bad usage, or a file that can't be read or written."""

    exit_code = 2


class ImpossibleError(MightyTilesError):
    """The request is proved impossible, or the layout is illegal."""

    exit_code = 1


class GaveUpError(MightyTilesError):
    """A search used up its budget. Nothing is proved."""

    exit_code = 3
