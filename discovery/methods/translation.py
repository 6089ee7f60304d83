"""Spread a Chinese term over the English stems that a lexicon gives for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from corpus.lexicons import Lexicon
from corpus.text.words import has_han, terms

SINGLE_CHARACTER_WEIGHT = 0.5
"""One character alone has many senses, and is often a piece of a name."""
SENSE_DECAY = 0.7
PART_WEIGHT = 0.25
"""Of the parts of a word that the lexicon has: they hint at its field, as 球 does in 球迷."""


@lru_cache(maxsize=200_000)
def english_stems(term: str, lexicon: Lexicon) -> dict[str, float]:
    """Return weights over English stems. A Latin term is itself, and a word the lexicon lacks is its known parts."""
    if not has_han(term):
        return {term: 1.0}
    weights = Counter(listed_stems(term, lexicon))
    share = PART_WEIGHT if weights else 1
    for part in _parts(term, lexicon) if len(term) > 1 else ():
        weights.update({stem: weight * share for stem, weight in listed_stems(part, lexicon).items()})
    return dict(weights)


@lru_cache(maxsize=200_000)
def listed_stems(word: str, lexicon: Lexicon) -> dict[str, float]:
    """Return weights over the stems of the word's own glosses, earlier senses weighing more."""
    weights: dict[str, float] = defaultdict(float)
    for rank, stems in enumerate(filter(None, (terms(sense, "en") for sense in lexicon.translations(word))), 1):
        for stem in stems:
            weights[stem] += rank**-SENSE_DECAY / len(stems)
    total = sum(weights.values()) / (SINGLE_CHARACTER_WEIGHT if len(word) == 1 else 1)
    return {stem: weight / total for stem, weight in weights.items()}


def _parts(word: str, lexicon: Lexicon) -> Iterator[str]:
    """Cut a word into shorter ones, taking the longest that the lexicon translates each time."""
    start = 0
    while start < len(word):
        ends = range(len(word) - (start == 0), start + 1, -1)
        end = next((end for end in ends if listed_stems(word[start:end], lexicon)), start + 1)
        yield word[start:end]
        start = end
