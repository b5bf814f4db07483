"""The library's advice names command-line options. The page has fields and buttons instead."""

import re

_IN_PAGE_WORDS = (
    (r"Name all your tiles with -i, such as -i core-box:2", "Add a box under My tiles"),
    (r"grow by --tiles (\d+)", r"add only \1"),
    (
        r"Give --players a higher total, or give --tiles",
        "Raise Players in all, or fill in Tiles to add",
    ),
    (r", or cut out a part with --window", " under My tiles"),
    (r"--rivers (\d+)", r"\1 rivers"),
    (r"leave out --rivers", "leave Rivers empty"),
    (r"--names", "Players' names"),
    (r"\b(hexagon|island):(\d+)", r"a \2-tile \1"),
    (r"\brectangle:(\d+)x(\d+)", r"a \1 × \2 rectangle"),
    (r"(?<![\w\"-])--(seed|side|players|method)\b", r"\1"),
    (r" To say what it means, add --read-as .*", ""),
    (r": add --(rules|shifted) \w+", ""),
)


def in_page_words(message: str) -> str:
    for pattern, words in _IN_PAGE_WORDS:
        message = re.sub(pattern, words, message)
    return message
