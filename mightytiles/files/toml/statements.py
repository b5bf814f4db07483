"""Valid TOML cut into tables and statements that keep their spelling and their comments."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from typing import Any

from mightytiles.files.toml.text import STRING_OR_COMMENT, comments_in


@dataclass(frozen=True)
class Statement:
    """A `key = value`, or a table's header."""

    path: tuple[str, ...]  # the parts of a dotted key
    code: str
    above: str = ""  # blank lines and comments
    after: str = "\n"  # the rest of its line, and comments that hang below it

    def __str__(self) -> str:
        return self.above + self.code + self.after

    @property
    def key(self) -> str:
        """As it is written, with the spaces before the =."""
        return self.code[: _masked(self.code).index("=")]

    @property
    def value(self) -> Any:
        return tomllib.loads("value" + self.code[len(self.key) :])["value"]

    def commented_out(self) -> "Statement":
        return replace(self, path=(), code=re.sub("(?m)^", "# ", self.code))

    def comments_by_entry(self) -> dict[int, str]:
        """The comment lines for each `{…}` of a list: those beside it, and those above it."""
        text, comments = str(self), dict[int, str]()
        masked, entries, depth = _masked(text), 0, 0
        for mark in re.finditer("[{}]|#+", masked):
            if mark[0] in "{}":
                entries += mark[0] == "{" and not depth
                depth += 1 if mark[0] == "{" else -1
            else:
                is_beside = masked[: mark.start()].rstrip(" \t,").endswith("}") or depth
                entry = entries - bool(is_beside)
                comments[entry] = f"{comments.get(entry, '')}{text[mark.start() : mark.end()]}\n"
        return comments

    def recoded(self, code: str) -> "Statement":
        """Comments from inside the old value go above the new one."""
        inner = "".join(f"{comment}\n" for comment in comments_in(self.code))
        return replace(self, code=code, above=self.above + inner)


@dataclass
class Block:
    """A table. The file's first has an empty header, which holds the opening comments."""

    header: Statement
    statements: list[Statement] = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(map(str, [self.header, *self.statements]))


def blocks_of(text: str) -> list[Block]:
    text = text.rstrip("\n") + "\n"
    found, masked = [Statement((), "", after="")], _masked(text)
    start = end = done = depth = 0
    for line in masked.split("\n")[:-1]:
        start, end = start if depth else end, end + len(line) + 1
        depth += sum(map(line.count, "[{")) - sum(map(line.count, "]}"))
        if not depth and (bare := masked[start:end].rstrip("# \t\n")):
            between, code = text[done:start], text[start : start + len(bare)]
            # Comments belong to what they touch, and those that open the file to the file.
            hanging = re.match(r"([ \t]*#.*\n)+(?=[ \t]*\n)|" if done else "(?s).*", between)
            assert hanging is not None
            found[-1] = replace(found[-1], after=found[-1].after + hanging[0])
            after = text[start + len(bare) : end]
            found.append(Statement(_path_of(code, bare), code, between[hanging.end() :], after))
            done = end
    found[-1] = replace(found[-1], after=found[-1].after + text[done:])
    blocks: list[Block] = []
    for statement in found:
        if not blocks or statement.code.lstrip().startswith("["):
            blocks.append(Block(statement))
        else:
            blocks[-1].statements.append(statement)
    return blocks


def _masked(text: str) -> str:
    """As long as the text, with nothing inside a string or a comment that could pass for TOML."""
    return STRING_OR_COMMENT.sub(lambda m: ("#" if m[0][0] == "#" else "s") * len(m[0]), text)


def _path_of(code: str, masked: str) -> tuple[str, ...]:
    key = code[: masked.index("=")] if "=" in masked else code.strip().strip("[]")
    if re.fullmatch(r"[\w.-]+ ?", key):
        return tuple(key.strip().split("."))
    path, table = [], tomllib.loads(f"{key} = 0")
    while table:
        [(name, table)] = table.items()
        path.append(name)
    return tuple(path)
