"""Find keywords in a text, in either script and any inflection."""

import re
from collections.abc import Iterable
from functools import lru_cache

from corpus.text.folding import HAN, fold
from corpus.text.words import LATIN_WORD, has_han, stem

Span = tuple[int, int]

TOKEN = re.compile(rf"[{HAN}]|{LATIN_WORD.pattern}")
"""What keywords and searches are matched by: one Han character, or one word of another script."""


def spans(text: str, keywords: Iterable[str]) -> list[Span]:
    """Return where the keywords occur, as sorted (start, end) offsets in code points that never overlap."""
    folded = fold(text)
    found: list[Span] = []
    for keyword in keywords:
        if matcher := _matcher(keyword):
            found.extend(_occurrences(folded, *matcher))
    merged: list[Span] = []
    for start, end in sorted(found):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _occurrences(folded: str, pattern: re.Pattern[str], stems: tuple[str, ...]) -> Iterable[Span]:
    position = 0
    while match := pattern.search(folded, position):
        position = match.start() + 1
        if tuple(map(stem, match.groups())) == stems:
            yield match.span()


@lru_cache(maxsize=2048)
def _matcher(keyword: str) -> tuple[re.Pattern[str], tuple[str, ...]] | None:
    """Return a pattern for the keyword's likely occurrences, and the stems that its groups must then have."""
    folded = fold(keyword)
    letter = LATIN_WORD.pattern.removesuffix("+")
    parts, stems, previous = [], [], None
    for token in TOKEN.finditer(folded):
        han = has_han(token.group())
        if previous and not (han and has_han(previous.group()) and previous.end() == token.start()):
            parts.append(r"[\W_]*")
        if han:
            parts.append(token.group())
        else:
            stems.append(stem(token.group()))
            # Stemming changes at most a stem's last two letters (dying → die). A literal start lets the scan skip.
            prefix = re.escape(stems[-1][: max(1, len(stems[-1]) - 2)])
            parts.append(f"({prefix}(?<!{letter}{prefix}){letter}*+)")
        previous = token
    return (re.compile("".join(parts)), tuple(stems)) if parts else None
