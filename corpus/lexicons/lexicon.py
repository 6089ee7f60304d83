"""A Chinese-English word list, whatever file it came from."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from corpus.lexicons import glosses
from corpus.text.folding import fold

LONGEST_WORD = 12


class Entry(NamedTuple):
    word: str
    pinyin: str  # with tone numbers; empty where the file gives none
    glosses: tuple[str, ...]


class Lexicon:
    """Words are found in either script. Entries are kept as sorted lines of UTF-8, a fifth of the size of objects."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._rows: list[bytes] = []
        self.add(entries)

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, entries: Iterable[Entry]) -> None:
        self._rows.extend(
            "\t".join((fold(word), word, pinyin, *meanings)).encode() for word, pinyin, meanings in entries
        )
        # Sorting by the headword alone keeps its entries in the file's order.
        self._rows.sort(key=_headword)

    def with_pairs(self, pairs: Iterable[tuple[str, str]]) -> "Lexicon":
        """Return a copy that also holds these (Chinese, English) pairs, such as the titles of a wiki."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, _rows=self._rows.copy())
        copy.add(Entry(" ".join(chinese.split()), "", (" ".join(english.split()),)) for chinese, english in pairs)
        return copy

    def entries(self, word: str) -> list[Entry]:
        key = fold(word).encode()
        found = []
        for index in range(bisect_left(self._rows, key, key=_headword), len(self._rows)):
            if _headword(self._rows[index]) != key:
                break
            found.append(_entry(self._rows[index]))
        return found

    def translations(self, word: str) -> list[str]:
        """Return the plain English words and phrases for a Chinese word, in the lexicon's order."""
        entries = self.entries(word)
        if found := _translations(entries):
            return found
        referred = filter(None, (glosses.referred_word(gloss) for entry in entries for gloss in entry.glosses))
        return _translations(chain.from_iterable(map(self.entries, referred)))

    def chinese_for(self, english: str) -> list[str]:
        """Return the Chinese words that an English word or phrase translates, those whose first sense it is first."""
        wanted = " ".join(english.lower().split())
        if not wanted:
            return []
        mentions = re.compile(re.escape(wanted).encode() + rb"\b", re.IGNORECASE).search
        needle = wanted.split()[0][1:].encode()  # a cheap first sieve that ignores the initial's case
        ranks: dict[str, tuple[bool, int, int]] = {}
        for row in self._rows:
            if (needle in row or needle.upper() in row) and mentions(row):
                entry = _entry(row)
                meanings = [meaning.lower() for meaning in _translations([entry])]
                if wanted in meanings:
                    ranks.setdefault(entry.word, (len(entry.word) == 1, meanings.index(wanted), len(entry.word)))
        return sorted(ranks, key=ranks.__getitem__)

    def longest_word(self, text: str) -> str:
        """Return the longest headword that the text begins with, or an empty string."""
        return next((text[:end] for end in range(min(len(text), LONGEST_WORD), 0, -1) if self.entries(text[:end])), "")

    def similarities(self, chinese: list[str], english: list[str]) -> list[list[float]] | None:
        """Return the similarity of each pair of words, if this lexicon has a measure of its own."""
        return None


def _headword(row: bytes) -> bytes:
    return row[: row.index(b"\t")]


def _entry(row: bytes) -> Entry:
    _, word, pinyin, *meanings = row.decode().split("\t")
    return Entry(word, pinyin, tuple(meanings))


def _translations(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(plain for entry in entries for gloss in entry.glosses for plain in glosses.plain(gloss)))
