"""A Chinese-English word list, whatever file it came from."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple, Self
from zlib import crc32

from corpus.lexicons import glosses
from corpus.text.folding import fold
from corpus.text.words import has_han, latin_words, stem

LONGEST_WORD = 12


class Entry(NamedTuple):
    word: str
    pinyin: str  # with tone numbers; empty where the file gives none
    glosses: tuple[str, ...]


class Lexicon:
    """Words are found in either script. Entries are lines in one block of UTF-8, which is small and quick to scan."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._store(map(_line, entries))
        self.added_words: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self._starts)

    def _store(self, lines: Iterable[bytes]) -> None:
        # Ordered by the headword's checksum, which `bisect` compares at C speed. A word's entries keep their order.
        ordered = sorted(lines, key=_checksum)
        self._block = b"".join(ordered)
        self._checksums = array("I", map(_checksum, ordered))
        self._starts = array("I", accumulate(map(len, ordered), initial=0))[:-1]

    def with_entries(self, entries: Iterable[Entry]) -> Self:
        """Return a copy in which these entries go before a word's others."""
        entries = list(entries)
        larger = copy(self)
        larger.added_words += tuple(entry.word for entry in entries)
        larger._store(chain(map(_line, entries), self._block.splitlines(keepends=True)))
        return larger

    def with_pairs(self, pairs: Iterable[tuple[str, str]]) -> Self:
        """Return a copy that also holds these (Chinese, English) pairs, such as the titles of a wiki."""
        return self.with_entries(Entry(" ".join(zh.split()), "", (" ".join(en.split()),)) for zh, en in pairs)

    def entries(self, word: str) -> list[Entry]:
        key = fold(word).encode() + b"\t"
        checksum = _checksum(key)
        starts = self._starts[bisect_left(self._checksums, checksum) : bisect_right(self._checksums, checksum)]
        return [self._entry_at(start) for start in starts if self._block.startswith(key, start)]

    def translations(self, word: str) -> list[str]:
        """Return the plain English words and phrases for a Chinese word, in the lexicon's order."""
        entries = self.entries(word)
        if found := _translations(entries):
            return found
        referred = filter(None, (glosses.referred_word(gloss) for entry in entries for gloss in entry.glosses))
        return _translations(chain.from_iterable(map(self.entries, referred)))

    def chinese_for(self, english: str) -> list[str]:
        """Return the Chinese words for an English word or phrase in any inflection, the closest first."""
        wanted = _stems(english)
        if not wanted:
            return []
        ranks: dict[str, tuple[bool, bool, int, bool, int]] = {}
        for entry in self._mentioning(max(wanted, key=len)):
            for position, meaning in enumerate(_translations([entry])):
                stems = _stems(meaning)
                is_surname = meaning.istitle() and stems[1:] == wanted and entry.pinyin[:1].isupper()
                if stems == wanted or is_surname:
                    inflected = meaning.lower() != english.lower()
                    rank = (len(entry.word) == 1, stems != wanted, position, inflected, len(entry.word))
                    ranks[entry.word] = min(rank, ranks.get(entry.word, rank))
        return sorted(ranks, key=lambda word: (ranks[word], word))

    def longest_word(self, text: str) -> str:
        """Return the longest Chinese headword that the text begins with, or an empty string."""
        beginnings = (text[:end] for end in range(min(len(text), LONGEST_WORD), 0, -1))
        return next((word for word in beginnings if has_han(word) and self.entries(word)), "")

    @cached_property
    def common_stems(self) -> frozenset[str]:
        """The stems of the English words that the glosses write in lower case, which are therefore not names."""
        return frozenset(stem(word.decode()) for word in set(re.findall(rb"[\t ]([a-z]{3,}+)(?![\d:])", self._block)))

    def similarities(self, chinese: list[str], english: list[str], least: float = 0) -> dict[tuple[int, int], float]:
        """Return the positions of the word pairs that reach `least` by the lexicon's own measure, if it has one."""
        return {}

    def _mentioning(self, word_stem: str) -> list[Entry]:
        """Return the entries in which a word begins like the stem, whose last letter may be the stemmer's own."""
        prefix = word_stem.removesuffix("i") if len(word_stem) > 3 else word_stem
        starts = {
            self._block.rfind(b"\n", 0, match.start()) + 1
            for spelling in {prefix, prefix.capitalize(), prefix.upper()}
            for literal in [re.escape(spelling.encode())]
            for match in re.finditer(b"%b(?<![A-Za-z]%b)" % (literal, literal), self._block)
        }
        return [self._entry_at(start) for start in sorted(starts)]

    def _entry_at(self, start: int) -> Entry:
        _, word, pinyin, *meanings = self._block[start : self._block.index(b"\n", start)].decode().split("\t")
        return Entry(word, pinyin, tuple(meanings))


def _line(entry: Entry) -> bytes:
    return ("\t".join((fold(entry.word), entry.word, entry.pinyin, *entry.glosses)) + "\n").encode()


def _checksum(line: bytes) -> int:
    return crc32(line[: line.index(b"\t")])


def _stems(phrase: str) -> list[str]:
    return list(map(stem, latin_words(fold(phrase))))


def _translations(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(plain for entry in entries for gloss in entry.glosses for plain in glosses.plain(gloss)))
