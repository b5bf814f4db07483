"""Requests. A setting is declared once, as a field, and every front reads it from there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, fields
from typing import Annotated, Any, NamedTuple, Self

from mightytiles.errors import InputError
from mightytiles.limits import MAX_PLAYERS, MAX_SEED
from mightytiles.messages import named
from mightytiles.values import as_choice, as_whole
from mightytiles.words import quoted, savable


class Kind(NamedTuple):
    read: Callable[[Any], Any]  # from what was typed, or from its own result
    choices: tuple[str, ...] = ()
    repeats: bool = False


def whole(least: int, most: int | None = None) -> Kind:
    def read(value: object) -> int:
        if (number := as_whole(value, least)) > (most or number):
            raise InputError(f"expected a whole number from {least} to {most}, not {number}.")
        return number

    return Kind(read)


def one_of(choices: Iterable[str]) -> Kind:
    words = {word.lower(): word for word in choices}
    return Kind(lambda value: words[as_choice(value, words)], tuple(words.values()))


def _text(value: object) -> str:
    if value is None or isinstance(value, dict | list | tuple | set):
        raise InputError(f"expected text, not {quoted(value)}.")
    return savable(str(value))


def texts_in(value: Any) -> tuple[str, ...]:
    is_many = isinstance(value, Iterable) and not isinstance(value, str)
    return tuple(map(_text, value if is_many else [value]))


def names_in(value: object) -> tuple[str, ...]:
    if isinstance(value, Mapping):
        raise InputError(f"expected a list of players' names, not {quoted(value)}.")
    names = value.strip(", ").split(",") if isinstance(value, str) else value
    return tuple(map(str.strip, texts_in(names)))


Switch = Annotated[bool, Kind(bool)]
Phrase = Annotated[str | None, Kind(_text)]
Phrases = Annotated[tuple[str, ...], Kind(texts_in, repeats=True)]
Names = Annotated[tuple[str, ...], Kind(names_in)]
Seed = Annotated[int | None, whole(0, MAX_SEED)]
Players = Annotated[int | None, whole(1, MAX_PLAYERS)]


@dataclass(frozen=True)
class Request:
    """A field annotated with a `Kind` is a setting. A field that is a request adds its settings."""

    def __post_init__(self) -> None:
        for each in fields(self):
            kind, value = _kind_of(each), getattr(self, each.name)
            try:
                if kind and value is not each.default:
                    value = each.default if value in (None, "") else kind.read(value)
                    object.__setattr__(self, each.name, value)
            except InputError as error:
                raise InputError(named(each.name) + ": " + error.message) from None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """From a front's values, of which any that aren't its settings are passed over."""
        values = {each.name: given.get(each.name) for each in fields(cls) if _kind_of(each)}
        return cls(**values, **{name: inner.of(given) for name, inner in _inner(cls).items()})

    @classmethod
    def settings(cls) -> dict[str, tuple[Kind, Any]]:
        """Each one's kind and default, in order."""
        found = {}
        for each in fields(cls):
            if kind := _kind_of(each):
                found[each.name] = kind, each.default
            elif inner := _inner(cls).get(each.name):
                found |= inner.settings()
        return found

    def chosen(self) -> dict[str, Any]:
        """The settings that aren't at their default."""
        values = dict(vars(self))
        for name in _inner(type(self)):
            values |= vars(values[name])
        return {n: values[n] for n, (_, usual) in self.settings().items() if values[n] != usual}


def _kind_of(each: Field[Any]) -> Kind | None:
    return next(iter(getattr(each.type, "__metadata__", ())), None)


def _inner(request: type[Request]) -> dict[str, type[Request]]:
    return {f.name: type(f.default) for f in fields(request) if isinstance(f.default, Request)}
