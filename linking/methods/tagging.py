"""Part-of-speech tagging, reduced to what the pattern for anchors needs."""

import re
import threading
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from corpus.text.folding import fold
from jobs.errors import UserError

NOUN, MODIFIER, VERB, OTHER = "n", "a", "v", "x"
LONGEST_PHRASE = 4

_ANCHOR_PATTERN = re.compile(f"[{NOUN}{MODIFIER}]*{NOUN}{VERB}?")
_JIEBA_KINDS = dict.fromkeys(("vn", "an", "j", "l", "b", "eng"), NOUN) | {"a": MODIFIER, "v": VERB}
_UNIDIC_KINDS = {"名詞": NOUN, "接尾辞": NOUN, "接頭辞": MODIFIER, "形状詞": MODIFIER, "形容詞": MODIFIER}
_UNIDIC_GRAMMAR = ("助詞", "助動詞", "補助記号")
_mecab_lock = threading.Lock()


class Word(NamedTuple):
    start: int
    end: int
    kind: str
    is_grammar: bool
    """A particle or the like, which has no translation."""


def can_tag(lang: str) -> bool:
    return lang != "ja" or all(map(find_spec, ("fugashi", "unidic_lite")))


def tag(text: str, lang: str) -> list[Word]:
    text = text.replace("\0", " ")
    if lang == "zh":
        text = fold(text)
    words, end = [], 0
    for surface, kind, is_grammar in _japanese(text) if lang == "ja" else _chinese(text):
        start = text.index(surface, end)
        end = start + len(surface)
        if not surface.isspace():
            words.append(Word(start, end, kind, is_grammar))
    return words


def noun_phrases(text: str, words: list[Word]) -> Iterator[list[Word]]:
    """Yield the runs of words that have the form of an anchor: modifiers and nouns, ending in a noun.

    Jieba tags a word the same wherever it stands, so in Chinese a verb may follow: 气体排放, gas emission.
    """
    kinds = "".join(word.kind for word in words)
    for first, word in enumerate(words):
        for stop in range(first + 1, min(first + LONGEST_PHRASE, len(words)) + 1):
            if _ANCHOR_PATTERN.fullmatch(kinds, first, stop) and "\n" not in text[word.start : words[stop - 1].end]:
                yield words[first:stop]


def _chinese(text: str) -> Iterator[tuple[str, str, bool]]:
    import rjieba

    for surface, label in rjieba.tag(text):
        yield surface, NOUN if label.startswith("n") else _JIEBA_KINDS.get(label, OTHER), label[:1] in "uyepc"


def _japanese(text: str) -> list[tuple[str, str, bool]]:
    if not can_tag("ja"):
        raise UserError(
            "The paper's method needs a tagger for Japanese. Install it with: pip install fugashi unidic-lite"
        )
    with _mecab_lock:
        tagged = [(word.surface, word.feature_raw.partition(",")[0]) for word in _mecab()(text)]
    return [(surface, _UNIDIC_KINDS.get(label, OTHER), label in _UNIDIC_GRAMMAR) for surface, label in tagged]


@cache
def _mecab() -> Any:
    from fugashi import Tagger

    return Tagger()
