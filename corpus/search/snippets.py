"""The passage of an article that best shows why it was found."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from corpus.text.marking import Span, spans

_WIDTH = {"zh": 110, "en": 260}


class Piece(NamedTuple):
    text: str
    marked: bool


def marked(text: str, keywords: Sequence[str]) -> list[Piece]:
    """Cut the whole of `text` into marked and unmarked pieces."""
    return _pieces(text, spans(text, keywords), 0, len(text))


def snippet(text: str, keywords: Sequence[str], lang: str) -> list[Piece]:
    """Return about two lines around the place where the most different keywords meet."""
    width = _WIDTH[lang]
    found = spans(text, keywords)

    def variety(first: int) -> int:
        last = bisect_left(found, (found[first][0] + width * 3 // 4, 0))
        return len({text[start:end].lower() for start, end in found[first:last]})

    centre = found[max(range(len(found)), key=variety)][0] if found else 0
    start = max(0, min(centre - width // 4, len(text) - width))
    end = start + width
    if lang == "en":
        start = text.find(" ", start, centre) + 1 if start and " " in text[start:centre] else start
        end = text.rfind(" ", centre, end) if end < len(text) and " " in text[centre:end] else end
    ellipsis = [Piece("…", False)]
    return ellipsis * (start > 0) + _pieces(text, found, start, end) + ellipsis * (end < len(text))


def _pieces(text: str, found: list[Span], start: int, end: int) -> list[Piece]:
    pieces = []
    for left, right in found:
        if right > start and left < end:
            left, right = max(left, start), min(right, end)
            pieces += [Piece(text[start:left], False), Piece(text[left:right], True)]
            start = right
    return [piece for piece in (*pieces, Piece(text[start:end], False)) if piece.text]
