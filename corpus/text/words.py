"""Cut text into words, and words into the terms that clustering and ranking count."""

import re
import threading
from collections.abc import Callable
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

import Stemmer

from corpus.text import stopwords
from corpus.text.folding import HAN, fold

LONGEST_WORD = 40

LATIN_WORD = re.compile(rf"[^\W_{HAN}]+")
"""A run of letters and digits in any script but Han."""

_HAN_RUN = re.compile(rf"[{HAN}]+")
_HAN_OR_LATIN = re.compile(f"{_HAN_RUN.pattern}|{LATIN_WORD.pattern}")
_ASCII_SEPARATORS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
# The segmenter's dictionary knows these only with the characters that folding merges away.
_CHANGED_BY_FOLDING = """
    著名 显著 著作 著作权 著称 著述 著者 名著 巨著 专著 原著 论著 编著 土著 卓著 昭著 狼藉 慰藉 覆盖 覆盖率
    覆盖面 覆灭 覆没 颠覆 倾覆 天翻地覆 翻天覆地 重蹈覆辙 瞭望 乾隆 乾坤
"""
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


class Word(NamedTuple):
    text: str
    """As the article spells it."""
    start: int
    end: int
    term: str
    """Empty for a stop word, a number or a single letter."""


class Memo(dict[str, str]):
    """A bounded cache whose hits cost one dictionary look-up, a third of `functools.lru_cache`'s time."""

    def __init__(self, function: Callable[[str], str], size: int = 300_000) -> None:
        self.function = function
        self.size = size

    def __missing__(self, key: str) -> str:
        if len(self) >= self.size:
            self.clear()
        value = self.function(key)
        if len(key) <= LONGEST_WORD:
            self[key] = value
        return value


def terms(text: str, lang: str) -> list[str]:
    """Return the terms of `text` in reading order: folded Chinese words and English stems, without stop words."""
    return joined_terms(fold(text), lang).split()


def joined_terms(folded: str, lang: str) -> str:
    """Return the `terms` of a text that is already folded, joined by spaces."""
    pieces = _cut(folded, lang)
    if lang != "zh":
        return " ".join(filter(None, map(_terms_of_piece.__getitem__, pieces)))
    # A Chinese word is its own term, and looking that up among 100,000 others would take as long as cutting the text.
    wanted = filterfalse(stopwords.CHINESE.__contains__, pieces)
    found = [one if one >= "一" and "一" <= one[-1] <= "鿿" else _terms_of_piece[one] for one in wanted]
    return " ".join(filter(None, found))


def words(text: str, lang: str) -> list[Word]:
    """Return every word of `text`, stop words included, with its offsets in code points."""
    folded = fold(text)
    found, end = [], 0
    for word in " ".join(map(_words_of_piece.__getitem__, _cut(folded, lang))).split():
        start = folded.index(word, end)
        end = start + len(word)
        found.append(Word(text[start:end], start, end, _terms_of_piece[word]))
    return found


def latin_words(folded: str) -> list[str]:
    """Return the matches of `LATIN_WORD`, several times faster where the text is ASCII."""
    return folded.translate(_ASCII_SEPARATORS).split() if folded.isascii() else LATIN_WORD.findall(folded)


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN_RUN.search(text) is not None


def _cut(folded: str, lang: str) -> list[str]:
    """Return pieces that are mostly one word each. The segmenter also gives punctuation, and runs such as 3.5%."""
    return latin_words(folded) if lang != "zh" or folded.isascii() else _segmenter()(folded)


@cache
def _segmenter() -> Callable[[str], list[str]]:
    import rjieba

    for word in _CHANGED_BY_FOLDING.split():
        rjieba.add_word(fold(word), 1000, None)
    return rjieba.cut


def _stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def _term(word: str) -> str:
    if has_han(word):
        return "" if word in stopwords.CHINESE else word
    if not 1 < len(word) <= LONGEST_WORD or word.isdigit() or word in stopwords.ENGLISH:
        return ""
    return _stem(word)


def _without_punctuation(piece: str) -> str:
    return " ".join(_HAN_OR_LATIN.findall(piece))


def _terms(piece: str) -> str:
    return " ".join(filter(None, map(_term, _without_punctuation(piece).split())))


_words_of_piece = Memo(_without_punctuation)
_terms_of_piece = Memo(_terms)
stem = Memo(_stem).__getitem__
"""Return the English stem of one folded word."""
