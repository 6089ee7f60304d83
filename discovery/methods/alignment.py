"""Pair Chinese clusters with English ones, by the shared space or by their keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from corpus.lexicons import Lexicon
from corpus.text.words import terms
from discovery.methods import pairing
from discovery.methods.arrays import Indexes, Vectors, dense, unit
from discovery.methods.counts import weight_matrix
from discovery.methods.translation import english_stems

LEAST_KEYWORD_SCORE = 0.1
LEAST_SEMEME_SIMILARITY = 0.85
"""HowNet gives unrelated words a third or more, so only near-synonyms count."""
REASONS = 5


@dataclass(frozen=True)
class Profile:
    """What is kept of a cluster to compare it with others."""

    keywords: list[str]
    centroid: Vectors
    words: dict[str, float]
    """Its most typical words as its articles spell them, with weights."""


@dataclass(frozen=True)
class Pair:
    zh: int
    en: int
    score: float
    reasons: list[tuple[str, str]]
    """Chinese and English words, typical of the two clusters, that translate each other."""


def align(chinese: Sequence[Profile], english: Sequence[Profile], lexicon: Lexicon, by: str = "space") -> list[Pair]:
    """Return pairs, best first. A cluster is in one pair at most, and in none if it has no good partner."""
    if not chinese or not english:
        return []
    if by == "keywords":
        table = keyword_scores(chinese, english, lexicon)
        pairs = pairing.best_first(table, LEAST_KEYWORD_SCORE)
    else:
        table = space_scores(chinese, english)
        pairs = pairing.good_pairs(table)
    return [Pair(zh, en, float(table[zh, en]), reasons(chinese[zh], english[en], lexicon)) for zh, en in pairs]


def space_scores(chinese: Sequence[Profile], english: Sequence[Profile]) -> Vectors:
    """Return a score from 0 to 1 for each Chinese cluster (rows) with each English one."""
    rows, columns = (np.array([profile.centroid for profile in side], np.float32) for side in (chinese, english))
    return np.clip(rows @ columns.T, 0, 1)


def reasons(chinese: Profile, english: Profile, lexicon: Lexicon) -> list[tuple[str, str]]:
    english_words = {stem: word for word in reversed(english.words) for stem in terms(word, "en")}
    matches = [
        (weight * share * english.words[english_words[stem]], word, english_words[stem])
        for word, weight in chinese.words.items()
        for stem, share in _stems(word, "zh", lexicon).items()
        if stem in english_words
    ]
    found: dict[str, str] = {}
    for _, word, translation in sorted(matches, reverse=True):
        if word not in found and translation not in found.values():
            found[word] = translation
    return list(found.items())[:REASONS]


def keyword_scores(chinese: Sequence[Profile], english: Sequence[Profile], lexicon: Lexicon) -> Vectors:
    """The paper's step 4: the mean, over both clusters' keywords, of a keyword's best similarity on the other side."""
    zh_words, zh_positions = _keyword_positions(chinese)
    en_words, en_positions = _keyword_positions(english)
    # The last row and column stand for the keywords that a cluster lacks.
    alike = np.pad(_word_similarities(zh_words, en_words, lexicon), (0, 1))
    table = np.empty((len(chinese), len(english)), np.float32)
    for row, positions in enumerate(zh_positions):
        block = alike[positions][:, en_positions]
        table[row] = (block.max(axis=2).mean(axis=0) + block.max(axis=0).mean(axis=1)) / 2
    return table


def _keyword_positions(profiles: Sequence[Profile]) -> tuple[list[str], Indexes]:
    distinct = list(dict.fromkeys(chain.from_iterable(profile.keywords for profile in profiles)))
    position = {word: index for index, word in enumerate(distinct)}
    positions = np.full((len(profiles), max(1, *(len(profile.keywords) for profile in profiles))), -1)
    for row, profile in zip(positions, profiles, strict=True):
        row[: len(profile.keywords)] = [position[word] for word in profile.keywords]
    return distinct, positions


def _word_similarities(chinese: list[str], english: list[str], lexicon: Lexicon) -> Vectors:
    """Return the cosine of the words' English stems, or the lexicon's own measure where that is higher."""
    stems, _ = weight_matrix(
        _stems(word, lang, lexicon) for lang, side in (("zh", chinese), ("en", english)) for word in side
    )
    stems = unit(stems)
    alike = dense(stems[: len(chinese)] @ stems[len(chinese) :].T)
    for pair, similarity in lexicon.similarities(chinese, english, LEAST_SEMEME_SIMILARITY).items():
        alike[pair] = max(alike[pair], similarity)
    return alike


def _stems(phrase: str, lang: str, lexicon: Lexicon) -> dict[str, float]:
    return {stem: share for term in terms(phrase, lang) for stem, share in english_stems(term, lexicon).items()}
