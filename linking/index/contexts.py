"""How often a mention is linked when spelt a certain way or between certain words, counted in a hash table."""

from pathlib import Path

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array
from linking.index.counts import Scan
from linking.index.tokens import BREAK, Tokens, mix

KINDS = ("spelling", "left", "right", "both", "line", "any_both", "any_left", "any_right")
"""The first five are counted for each mention apart, the `any` kinds over all mentions."""
SPELLING, LEFT, RIGHT, BOTH, LINE, ANY_BOTH = range(6)
BY_TARGET = slice(SPELLING, BOTH)
"""The kinds whose links are also counted for each target apart."""

MOST_CHARACTERS = 200_000_000
"""A larger wiki's contexts are counted on a sample of this size, which keeps the table from filling up."""

_SALTS = mix(np.arange(1, len(KINDS) + 1, dtype=np.uint64))[:, None]


def lines(tokens: Tokens, first: Array) -> tuple[Array, Array]:
    """Return the run of tokens that is the line of each of these tokens."""
    breaks = (tokens.kinds == BREAK).nonzero()[0]
    after = breaks.searchsorted(first)
    return breaks[after - 1] + 1, breaks[after]


def context_keys(tokens: Tokens, first: Array, stop: Array) -> Array:
    """Return a row for each of `KINDS`, with a key for each occurrence."""
    left, right, both, any_left, any_right = tokens.keys(
        np.stack((first - 1, first, first - 1, first - 2, stop)), np.stack((stop, stop + 1, stop + 1, first, stop + 2))
    )
    line = tokens.keys(*lines(tokens, first)) + both
    any_both = mix(tokens.hashes[first - 1]) + tokens.hashes[stop]
    return np.stack((tokens.spellings(first, stop), left, right, both, line, any_both, any_left, any_right)) + _SALTS


def sense_keys(keys: Array, targets: Array) -> Array:
    """Return the keys under which the links from these contexts to these concepts are counted."""
    return keys + mix(targets.astype(np.uint64) + np.uint64(1))


class Contexts:
    def __init__(self, folder: Path, *, writable: bool = False) -> None:
        self._table = arrays.load(folder, "contexts", writable=writable)
        self._shift = np.uint64(65 - len(self._table).bit_length())

    @classmethod
    def create(cls, folder: Path, characters: int) -> "Contexts":
        bits = (min(characters, MOST_CHARACTERS) // 4 + 4096).bit_length()
        arrays.zeros(folder, "contexts", (1 << bits, 2), np.int32)
        return cls(folder, writable=True)

    def _slots(self, keys: Array) -> Array:
        return (mix(keys) >> self._shift).view(np.int64)

    def add(self, scan: Scan, common_words: Array, counted_pages: Array, sign: int = 1) -> None:
        counted = counted_pages[scan.batch.numbers]
        shown = scan.in_text & ~common_words[scan.mention] & counted[scan.document]
        linked = ~common_words[scan.anchor_mention] & counted[scan.anchors.document]
        first = np.concatenate((scan.first[shown], scan.anchors.first[linked]))
        stop = np.concatenate((scan.stop[shown], scan.anchors.stop[linked]))
        shown_keys, linked_keys = np.split(context_keys(scan.batch.tokens, first, stop), [shown.sum()], axis=1)
        with_targets = sense_keys(linked_keys[BY_TARGET], scan.anchors.target[linked])
        for column, keys in ((0, shown_keys), (1, linked_keys), (1, with_targets)):
            np.add.at(self._table.reshape(-1), 2 * self._slots(keys.ravel()) + column, np.int32(sign))

    def look_up(self, keys: Array) -> tuple[Array, Array]:
        """Return how often each context was seen, and how often as a link."""
        counts = self._table.take(self._slots(keys), axis=0)
        return counts[..., 0], counts[..., 1]
