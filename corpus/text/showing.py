"""Tidy a stored text for the screen. Its length never changes, so marks and links keep their offsets."""

import re
from itertools import pairwise

from corpus.text.words import has_han
from corpus.text.wrapping import SENTENCE_ENDS, columns, shortest_full_line

_ESCAPED_SPACE = re.compile(r"&nbsp;?")
# An indent or an empty line. Text that was unwrapped at import has neither: each of its lines is a paragraph.
_PARAGRAPH_MARK = re.compile(r"\n\s")
_ZERO_WIDTH_SPACE = "\u200b"


def shown(text: str) -> str:
    """Blank out what a JSON value or a table's cell kept from a web page or a teletype: `&nbsp;` and hard wraps."""
    if _PARAGRAPH_MARK.search(text) and (full := shortest_full_line(text)):
        text = "".join(line + _line_end(line, after, full) for line, after in pairwise([*text.split("\n"), ""]))[:-1]
    return _ESCAPED_SPACE.sub(lambda found: " " * len(found[0]), text)


def _line_end(line: str, after: str, full: int) -> str:
    # A wire's first line is short where its dateline was cut off.
    runs_on = columns(line) >= full or (columns(after) >= full and not line.endswith(SENTENCE_ENDS))
    if not (runs_on and line.strip() and after[:1].strip()):
        return "\n"
    return _ZERO_WIDTH_SPACE if has_han(line[-2:]) and has_han(after[:2]) else " "
