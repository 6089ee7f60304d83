"""Name a cluster by a few words and phrases, spelt as its articles spell them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus.text.folding import fold
from corpus.text.words import Word, has_han, stem, words
from discovery.methods.arrays import Indexes, cluster_sums, with_values
from discovery.methods.counts import Counts

KEYWORDS = 5
WORDS_KEPT = 15
TYPICAL_TERMS = 40
CHARACTERS_READ = {"zh": 400, "en": 1000}
LONGEST_PHRASE = 3
PHRASE_SHARE = 0.5
"""A term is shown as a phrase when at least this share of its mentions are in that phrase."""

_DATELINE = re.compile(
    r"^[A-Z][^\n()]{0,50}\([A-Za-z][A-Za-z /-]{1,20}\) ?[-–—_:]+"  # BEIJING, May 8 (Xinhua) --
    r"|^[A-Z]{3}[A-Z ,.]{0,30}(?:,[\w ,.]{0,25})? [-–—_]+ "  # WASHINGTON, March 3 -
    r"|^[^\n。，,]{0,35}[日报網网報社][电電讯訊](?![话話视視影力脑腦信子池网網息])"  # 新华社北京5月8日电
    r"|^[^\n。，]{0,20}[／/][^\n。，]{0,10}[报報][道導]"  # 記者王明／台北報導
    r"|[(（【〔\[][^\n()（）【】]{0,30}(?:记者|記者|通讯员|[报報][道導]|[日][电電]|编辑|編輯)[^\n()（）【】]{0,30}[)）】〕\]]",
    re.MULTILINE,
)
_NOTICE = re.compile(r"版权所有|[不禁请][得止勿]转载|[未非]经.{0,8}授权|all rights reserved|©")
_SENTENCE = re.compile(r".+?(?:[。!?]|\. |$)", re.MULTILINE)
_LONGEST_TEXT = 6000
_NEWSROOM_WORDS = """
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august september
    october november december jan feb aug sept oct nov dec today yesterday tomorrow year month week day told according
    reuters reuter xinhua afp ap cna bbc enditem copyright http https www com html pct mln dlrs dlr cts two three
    inc co corp ltd plc gt lt amp quot
    记者 报道 报导 新华社 新华网 中央社 中新社 中新网 法新社 路透社 美联社
    新闻网 通讯社 本报 本报讯 本报记者 编辑 责任编辑 来源 日电
    今天 今日 昨天 昨日 明天 今年 去年 日前 近日 上午 下午 星期一 星期二 星期三 星期四 星期五 星期六 星期日
    周一 周二 周三 周四 周五 周六 周日
"""
_NEWSROOM_TERMS = frozenset(map(stem, _NEWSROOM_WORDS.split()))
_CHINESE_NUMBER = re.compile(r"第?[〇零一二两三四五六七八九十百千万亿点]+[年月日时分个名人元多余]?|百分之.*")


class _Phrase(NamedTuple):
    terms: tuple[str, ...]
    text: str


def typical_terms(counts: Counts, labels: Indexes, clusters: int) -> list[dict[str, float]]:
    """Return the terms that set each cluster apart from the other articles, with weights, strongest first."""
    found = cluster_sums(with_values(counts.matrix, np.ones_like(counts.matrix.data)), labels, clusters)
    sizes = np.repeat(np.bincount(labels, minlength=clusters), np.diff(found.indptr))
    inside = found.data / sizes
    outside = (counts.frequencies()[found.indices] - found.data + 1) / (len(counts) - sizes + 2)
    # Half an article is taken off, so that one article's words cannot name a small cluster. The small addition
    # still ranks the terms of a cluster that has no others to differ from.
    found.data = (found.data - 0.5) / sizes * (np.maximum(np.log(inside / outside), 0) + 0.01)
    typical = []
    for start, end in pairwise(found.indptr):
        # Among equal weights, a term that the input had earlier comes first.
        best = start + np.lexsort((found.indices[start:end], -found.data[start:end]))[:TYPICAL_TERMS]
        typical.append({counts.vocabulary[found.indices[at]]: float(found.data[at]) for at in best})
    return typical


def readable(weights: dict[str, float], texts: Iterable[str], lang: str) -> dict[str, float]:
    """Return the terms that are fit to show, strongest first, as the words or phrases that these texts use."""
    phrases = _Phrases(weights, texts, lang)
    chosen: dict[_Phrase, float] = {}
    for term in sorted(weights, key=lambda term: -weights[term] * _readability(term, lang)):
        phrase = phrases.around(term)
        if phrase and _is_fit(phrase) and not any(_repeats(term, phrase, other) for other in chosen):
            chosen[phrase] = weights[term]
            if len(chosen) == WORDS_KEPT:
                break
    return {phrase.text: round(weight, 4) for phrase, weight in chosen.items()}


class _Phrases:
    """The runs of up to three words around the wanted terms, with their spellings counted."""

    def __init__(self, wanted: dict[str, float], texts: Iterable[str], lang: str) -> None:
        self._spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._holding: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._texts: Counter[tuple[str, ...]] = Counter()
        for text in texts:
            body = _telling_sentences(text, wanted, CHARACTERS_READ[lang])
            seen = set()
            for run in _runs(body, words(body, lang), wanted):
                key = tuple([word.term for word in run])
                self._spellings[key][body[run[0].start : run[-1].end]] += 1
                seen.add(key)
            self._texts.update(seen)
        for key in self._spellings:
            for term in key if self._texts[key] > 1 else ():
                self._holding[term].add(key)

    def around(self, term: str) -> _Phrase | None:
        if (term,) not in self._spellings:
            return None
        needed = PHRASE_SHARE * self._spellings[term,].total()
        usual = [key for key in sorted(self._holding[term]) if self._spellings[key].total() > needed]
        key = max(usual, key=lambda key: (len(key), self._spellings[key].total()), default=(term,))
        spellings = self._spellings[key]
        # Headlines and sentence openings add capitals, so a lower-case spelling counts for more.
        return _Phrase(key, max(spellings, key=lambda text: spellings[text] * (3 if text.islower() else 1)))


def _telling_sentences(text: str, wanted: dict[str, float], characters: int) -> str:
    """Return the sentences that hold most of the wanted terms, less datelines and copyright notices."""
    text = _DATELINE.sub("\n", text[:_LONGEST_TEXT])
    folded = fold(text)
    beginnings = [(term.removesuffix("i"), weight) for term, weight in wanted.items()]  # economi, economy
    beginnings = [(term, weight) for term, weight in beginnings if term in folded]
    sentences = [found for found in _SENTENCE.finditer(folded) if not _NOTICE.search(found[0])]
    sentences.sort(key=lambda found: -sum([weight for term, weight in beginnings if term in found[0]]))
    chosen = []
    for found in sentences:
        chosen.append(text[found.start() : found.end()])
        if (characters := characters - len(chosen[-1])) <= 0:
            break
    return "\n".join(chosen)


def _runs(text: str, found: list[Word], wanted: dict[str, float]) -> Iterator[list[Word]]:
    for start, first in enumerate(found):
        if first.term not in wanted or first.term in _NEWSROOM_TERMS:
            continue
        run = [first]
        yield run
        for word in found[start + 1 : start + LONGEST_PHRASE]:
            gap = text[run[-1].end : word.start]
            if word.term not in wanted or word.term in _NEWSROOM_TERMS or gap not in ("", " ", "-", "_", "·"):
                break
            run = [*run, word]
            yield run


def _readability(term: str, lang: str) -> float:
    """Prefer Chinese words for a Chinese cluster, though its Latin names may still win."""
    return 0.6 if lang == "zh" and not has_han(term) else 1.0


def _is_fit(phrase: _Phrase) -> bool:
    return len(phrase.text) > 1 and not phrase.text[0].isdigit() and not _CHINESE_NUMBER.fullmatch(phrase.text)


def _repeats(term: str, phrase: _Phrase, other: _Phrase) -> bool:
    mine, theirs = "".join(phrase.terms), "".join(other.terms)
    nested = (mine in theirs or theirs in mine) and (has_han(mine) or min(len(mine), len(theirs)) > 3)
    return term in other.terms or nested
