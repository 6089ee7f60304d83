"""Cut text into tokens and give any run of them a 64-bit key, with no Python loop over the text.

A token is a Latin word, a CJK character, a punctuation mark or a line break, so no segmenter can split a name.
"""

import re
from functools import cache

import numpy as np

from corpus.text.folding import HAN, folding_table
from linking.index.arrays import Array

SPACE, BREAK, MARK, HAN_CHARACTER, HIRAGANA, KATAKANA, LETTER = range(7)
LONGEST_MENTION = 24

_CODE_POINTS = 0x110000
_BASE = 0x9E3779B97F4A7C15
_KIND_PATTERNS = {
    LETTER: r"\w+",
    SPACE: r"[\s\u200b-\u200f\ufeff]+",
    BREAK: r"\n",
    HAN_CHARACTER: f"[{HAN}々]+",
    HIRAGANA: "[\u3041-\u309f]+",
    KATAKANA: "[\u30a1-\u30fa\u30fc-\u30ff]+",
}


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@cache
def _tables() -> tuple[Array, Array]:
    """Return each code point's folded form and kind."""
    table = folding_table()
    folded = np.arange(_CODE_POINTS, dtype=np.uint32)
    folded[: len(table)] = code_points(table)
    # The dot between the parts of a foreign name is typed in many ways.
    folded[code_points("・･•‧")] = ord("·")
    kinds = np.full(_CODE_POINTS, MARK, np.uint8)
    for kind, pattern in _KIND_PATTERNS.items():
        for run in re.finditer(pattern, table):
            kinds[run.start() : run.end()] = kind
    return folded, kinds


def mix(values: Array) -> Array:
    """Scatter 64-bit values, so that every bit of the result depends on the whole."""
    values = values * np.uint64(0xFF51AFD7ED558CCD)
    values ^= values >> np.uint64(32)
    values *= np.uint64(0xC4CEB9FE1A85EC53)
    return values


@cache
def _powers(bits: int) -> tuple[Array, Array]:
    """Return the base's powers and their inverses, modulo 2^64."""
    up, down = (np.full(1 << bits, base, np.uint64).cumprod() for base in (_BASE, pow(_BASE, -1, 1 << 64)))
    return up, down


class _Hasher:
    """A polynomial hash of any slice of a sequence, in constant time."""

    def __init__(self, values: Array) -> None:
        powers, self._inverses = _powers(max(len(values).bit_length(), 16))
        self._sums = np.zeros(len(values) + 1, np.uint64)
        (values * powers[: len(values)]).cumsum(out=self._sums[1:])

    def __call__(self, starts: Array, stops: Array) -> Array:
        return mix((self._sums[stops] - self._sums[starts]) * self._inverses[starts])


class Tokens:
    """`starts` and `ends` are offsets in code points; `first` and `stop` count tokens, as in a slice."""

    def __init__(self, text: str) -> None:
        folded, kinds = _tables()
        self.codes = code_points(text)
        self.character_kinds = kinds.take(self.codes)
        self.folded = folded.take(self.codes)
        letters = self.character_kinds == LETTER
        joined = letters[1:] & letters[:-1]
        opens = self.character_kinds != SPACE
        closes = opens.copy()
        opens[1:] &= ~joined
        closes[:-1] &= ~joined
        self.starts = opens.nonzero()[0]
        self.ends = closes.nonzero()[0] + 1
        self.kinds = self.character_kinds[self.starts]
        self.hashes = _Hasher(self.folded)(self.starts, self.ends)
        self.keys = _Hasher(self.hashes)
        """Gives the key of the tokens from `first` to `stop`, whatever their case, script and spacing."""

    def spellings(self, first: Array, stop: Array) -> Array:
        """Return keys that tell apart the spellings of one phrase: `Apple` and `apple`."""
        return _Hasher(self.codes)(self.starts[first], self.ends[stop - 1])

    def covering(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        """Return the runs of tokens that these spans of characters touch."""
        return self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)

    def can_be_mentions(self, first: Array, stop: Array) -> Array:
        """Return a mask of the runs that are short, lie on one line and are more than punctuation."""
        breaks, words = (np.concatenate(([0], mask.cumsum())) for mask in (self.kinds == BREAK, self.kinds > MARK))
        return (stop - first <= LONGEST_MENTION) & (breaks[stop] == breaks[first]) & (words[stop] > words[first])


def phrases(texts: list[str]) -> tuple[Tokens, Array, Array]:
    """Cut many short texts at once. Return the tokens, and the run that each text is."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    starts = (lengths + 1).cumsum() - lengths - 1
    tokens = Tokens("\n".join(texts))
    return tokens, *tokens.covering(starts, starts + lengths)


def phrase_keys(texts: list[str]) -> Array:
    tokens, first, stop = phrases([f"{text} " for text in texts])
    return tokens.keys(first, stop)
