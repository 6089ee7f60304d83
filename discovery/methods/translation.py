"""Spread a Chinese term over the English stems that a lexicon gives for it."""

from collections import defaultdict
from functools import lru_cache

from corpus.lexicons import Lexicon
from corpus.text.words import has_han, terms

SINGLE_CHARACTER_WEIGHT = 0.5
"""One character alone has many senses, and is often a piece of a name."""
SENSE_DECAY = 0.7


@lru_cache(maxsize=100_000)
def english_stems(term: str, lexicon: Lexicon) -> dict[str, float]:
    """Return weights over English stems. A Latin term is itself, and a word the lexicon lacks is its known parts."""
    if not has_han(term):
        return {term: 1.0}
    weights: dict[str, float] = defaultdict(float)
    if senses := [stems for meaning in lexicon.translations(term) if (stems := terms(meaning, "en"))]:
        for rank, stems in enumerate(senses, 1):
            for stem in stems:
                weights[stem] += rank**-SENSE_DECAY / len(stems)
        scale = (SINGLE_CHARACTER_WEIGHT if len(term) == 1 else 1) / sum(weights.values())
        return {stem: weight * scale for stem, weight in weights.items()}
    for part in _parts(term, lexicon) if len(term) > 1 else ():
        for stem, weight in english_stems(part, lexicon).items():
            weights[stem] += weight
    return dict(weights)


def _parts(word: str, lexicon: Lexicon) -> list[str]:
    parts = [lexicon.longest_word(word[:-1]) or word[0]]
    while rest := word[sum(map(len, parts)) :]:
        parts.append(lexicon.longest_word(rest) or rest[0])
    return parts
