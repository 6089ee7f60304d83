"""Tell a re-sent story from a different one. In doubt, two articles are different.

Two articles are copies when their texts give the same figures in the same order and nearly all their pairs of
neighbouring terms are shared. Headlines do not count, since editors rewrite them. MinHash keys find the few articles
that are worth comparing.
"""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cache
from hashlib import shake_128
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from xxhash import xxh3_64_intdigest

from corpus.text.words import stem

if TYPE_CHECKING:
    import numpy as np

FEWEST_TERMS = 20
FEWEST_BYTES = 150
SHARED_PAIRS = 0.8
# In a short notice one changed name is another story, though nearly every pair is still shared.
TERMS_TO_ALLOW_REWORDING = 150
# A story names its subject at once, so a word exchanged there is never taken for rewording.
OPENING_TERMS = 20

_BANDS, _ROWS = 8, 5
# 一 is left out because it is mostly part of a word, not a number.
_FIGURE = re.compile("[0-9〇○零二两三四五六七八九十百千万亿]+")
_ONLY_DIGITS = {code: " " for code in range(128) if not chr(code).isdigit()}
_FACTS = """
    two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand million
    billion trillion mln monday tuesday wednesday thursday friday saturday sunday january february march april june july
    august september october november december 周一 周日 星期一 星期日 星期天
"""
_FACT_TERMS = frozenset(map(stem, _FACTS.split()))


class Sketch(NamedTuple):
    figures: int
    """A hash of the text's figures, which every copy has too."""
    keys: list[int]
    """Copies very likely share one of these. A text too short to judge has none."""

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "Sketch":
        figures, *keys = array("q", bytes(packed)) or [0]
        return cls(figures, keys)


def sketches(folded_texts: Sequence[str], joined_terms: Sequence[str]) -> list[bytes]:
    """Return each text's `Sketch`, packed."""
    import numpy as np

    judged = [
        number
        for number, (text, terms) in enumerate(zip(folded_texts, joined_terms, strict=True))
        if terms.count(" ") + 1 >= FEWEST_TERMS and len(text[:FEWEST_BYTES].encode()) >= FEWEST_BYTES
    ]
    packed = [b""] * len(joined_terms)
    if not judged:
        return packed

    figures = [xxh3_64_intdigest(" ".join(_figures(folded_texts[number])).encode()) for number in judged]
    singles, starts = _hashed_terms([joined_terms[number] for number in judged])
    before = np.roll(singles, 1)
    before[starts] = 0
    pairs = singles + before * np.uint32(0x9E3779B1)
    pairs ^= pairs >> 15
    keys = np.tile(np.array(figures, np.uint64), (1 + _BANDS, 1))
    for row in range(_BANDS * _ROWS):
        odd = np.uint32(xxh3_64_intdigest(bytes([row])) >> 32 | 1)
        band = keys[1 + row // _ROWS]
        band *= np.uint64(0x9E3779B97F4A7C15)
        band += np.minimum.reduceat(pairs * odd, starts)
    for number, own in zip(judged, keys.T.astype("<u8"), strict=True):
        packed[number] = own.tobytes()
    return packed


def _hashed_terms(joined_terms: Sequence[str]) -> tuple["np.ndarray", "np.ndarray"]:
    """Return a hash of every term of every text, and where each text's hashes start.

    A term's hash is the sum of a fixed random number for each of its pairs of bytes, the spaces around it included.
    """
    import numpy as np

    encoded = [terms.encode() for terms in joined_terms]
    stream = b" ".join([b"", *encoded, b""])
    byte_pairs = np.ndarray(len(stream) - 1, "<u2", stream, strides=1)
    term_starts = np.flatnonzero(np.frombuffer(stream, np.uint8)[:-1] == ord(" "))
    hashes = np.add.reduceat(_pair_numbers().take(byte_pairs), term_starts, dtype=np.uint32)
    text_starts = np.cumsum([0, *(len(text) + 1 for text in encoded[:-1])])
    return hashes, term_starts.searchsorted(text_starts)


@cache
def _pair_numbers() -> "np.ndarray":
    import numpy as np

    # Stored keys depend on these, and NumPy's generators may change between its versions.
    return np.frombuffer(shake_128(b"copies").digest(4 << 16), "<u4")


def _figures(text: str) -> list[str]:
    return text.translate(_ONLY_DIGITS).split() if text.isascii() else _FIGURE.findall(text)


class Wording:
    """A text's terms, in the forms that comparing needs. One notice may be compared with a hundred like it."""

    def __init__(self, joined_terms: str) -> None:
        terms = joined_terms.split()
        self.length = len(terms)
        self.opening = set(terms[:OPENING_TERMS])
        self.pairs = set(pairwise(terms))
        self.counts = Counter(terms)

    def opens_on_more_than(self, other: "Wording") -> bool:
        return any(self.counts[term] > other.counts[term] for term in self.opening - other.opening)


def are_copies(first: Wording, second: Wording) -> bool:
    """Judge two articles that share a key, and therefore their figures."""
    if first.opens_on_more_than(second) and second.opens_on_more_than(first):
        return False
    shared = len(first.pairs & second.pairs)
    if shared < SHARED_PAIRS * (len(first.pairs) + len(second.pairs) - shared):
        return False
    changed = {term for term, _ in first.counts.items() ^ second.counts.items()}
    if not _FACT_TERMS.isdisjoint(changed):
        return False
    is_reworded = len({first.counts[term] > second.counts[term] for term in changed}) == 2
    return not is_reworded or min(first.length, second.length) >= TERMS_TO_ALLOW_REWORDING
