"""Tidy a stored text for the screen. Its length never changes, so marks and links keep their offsets."""

import re

from corpus.text.words import has_han
from corpus.text.wrapping import SENTENCE_ENDS, columns, shortest_full_line

_ESCAPED_SPACE = re.compile(r"&nbsp;?")
_ZERO_WIDTH_SPACE = "\u200b"


def shown(text: str) -> str:
    """Blank out what a JSON value or a table's cell kept from a web page or a teletype: `&nbsp;` and hard wraps."""
    if full := shortest_full_line(text):
        joiner = _ZERO_WIDTH_SPACE if has_han(text) else " "
        lines = text.split("\n")
        text = "".join(
            line + (joiner if _runs_on(line, following, full) else "\n")
            for line, following in zip(lines, [*lines[1:], ""], strict=True)
        )[:-1]
    return _ESCAPED_SPACE.sub(lambda found: " " * len(found[0]), text)


def _runs_on(line: str, following: str, full: int) -> bool:
    if not (line.strip() and following[:1].strip()):
        return False
    # A wire's first line is short where its dateline was cut off.
    return columns(line) >= full or (columns(following) >= full and not line.endswith(SENTENCE_ENDS))
