"""A Chinese-English word list, whatever file it came from."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple, Self

from corpus.lexicons import glosses
from corpus.text.folding import fold
from corpus.text.words import latin_words, stem

LONGEST_WORD = 12


class Entry(NamedTuple):
    word: str
    pinyin: str  # with tone numbers; empty where the file gives none
    glosses: tuple[str, ...]


class Lexicon:
    """Words are found in either script. Entries are sorted lines in one block of UTF-8: small, and quick to scan."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._store(map(_line, entries))

    def __len__(self) -> int:
        return len(self._starts)

    def _store(self, lines: Iterable[bytes]) -> None:
        # Sorting by the headword alone keeps its entries in the file's order.
        ordered = sorted(lines, key=lambda line: line.partition(b"\t")[0])
        self._block = b"".join(ordered)
        self._starts = array("L", accumulate(map(len, ordered), initial=0))[:-1]

    def with_entries(self, entries: Iterable[Entry]) -> Self:
        """Return a copy in which these entries go before a word's others."""
        larger = copy(self)
        larger._store(chain(map(_line, entries), self._block.splitlines(keepends=True)))
        return larger

    def with_pairs(self, pairs: Iterable[tuple[str, str]]) -> Self:
        """Return a copy that also holds these (Chinese, English) pairs, such as the titles of a wiki."""
        return self.with_entries(Entry(" ".join(zh.split()), "", (" ".join(en.split()),)) for zh, en in pairs)

    def entries(self, word: str) -> list[Entry]:
        key = fold(word).encode()
        index = bisect_left(self._starts, key, key=self._headword_at)
        found = []
        while index < len(self) and self._headword_at(self._starts[index]) == key:
            found.append(self._entry_at(self._starts[index]))
            index += 1
        return found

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
        return sorted(ranks, key=ranks.__getitem__)

    def longest_word(self, text: str) -> str:
        """Return the longest headword that the text begins with, or an empty string."""
        return next((text[:end] for end in range(min(len(text), LONGEST_WORD), 0, -1) if self.entries(text[:end])), "")

    @cached_property
    def common_stems(self) -> frozenset[str]:
        """The stems of the English words that the glosses write in lower case, which are therefore not names."""
        return frozenset(stem(word.decode()) for word in set(re.findall(rb"[\t ]([a-z]{3,}+)(?![\d:])", self._block)))

    def similarities(self, chinese: list[str], english: list[str]) -> list[list[float]] | None:
        """Return the similarity of each pair of words, if this lexicon has a measure of its own."""
        return None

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

    def _headword_at(self, start: int) -> bytes:
        return self._block[start : self._block.index(b"\t", start)]

    def _entry_at(self, start: int) -> Entry:
        _, word, pinyin, *meanings = self._block[start : self._block.index(b"\n", start)].decode().split("\t")
        return Entry(word, pinyin, tuple(meanings))


def _line(entry: Entry) -> bytes:
    return ("\t".join((fold(entry.word), entry.word, entry.pinyin, *entry.glosses)) + "\n").encode()


def _stems(phrase: str) -> list[str]:
    return list(map(stem, latin_words(fold(phrase))))


def _translations(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(plain for entry in entries for gloss in entry.glosses for plain in glosses.plain(gloss)))
