"""Split texts at their spaces in NumPy: a Python string and a dictionary look-up for each term are far slower."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discovery.methods.arrays import Indexes

_LOW_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Split(NamedTuple):
    distinct: list[str]
    """In order of first appearance."""
    terms: Indexes
    """The texts' terms, end to end, as positions in `distinct`."""
    bounds: Indexes
    """Where in `terms` each text begins, and where the last one ends."""


def split(texts: Sequence[str]) -> Split:
    encoded = [text.encode() for text in texts]
    joined = b" ".join([b"", *encoded, b" " * 8])
    in_term = np.frombuffer(joined, np.uint8) != ord(" ")
    starts, ends = (np.flatnonzero(in_term[1:] != in_term[:-1]) + 1).reshape(-1, 2).T

    keys, key_numbers = np.unique(_keys(joined, starts, ends), return_inverse=True)
    firsts = np.full(len(keys), len(starts))
    np.minimum.at(firsts, key_numbers, np.arange(len(starts)))
    firsts, positions = np.unique(firsts, return_inverse=True)
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    bounds = starts.searchsorted(np.cumsum([0, *(len(text) + 1 for text in encoded)]))
    return Split([joined[start:end].decode() for start, end in spans], positions[key_numbers], bounds)


def _keys(joined: bytes, starts: Indexes, ends: Indexes) -> NDArray[np.uint64]:
    """Hash each span to 64 bits, eight bytes at a time. Most terms are no longer, and are their own key."""
    eight_from = np.ndarray(len(joined) - 7, "<u8", joined, strides=(1,))

    def read(starts: Indexes, ends: Indexes) -> NDArray[np.uint64]:
        return eight_from[starts] & _LOW_BYTES[np.minimum(ends - starts, 8)]

    keys, longer, done = read(starts, ends), np.flatnonzero(ends - starts > 8), 8
    while len(longer):
        so_far = keys[longer]
        keys[longer] = (so_far ^ (so_far >> 29)) * _MULTIPLIER + read(starts[longer] + done, ends[longer])
        done += 8
        longer = longer[ends[longer] - starts[longer] > done]
    return keys
