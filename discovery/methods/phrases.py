"""Make a glossary's terms count where the segmenter cuts them into several words, as it does most technical ones."""

from collections import Counter, defaultdict
from functools import partial, reduce

import numpy as np

from corpus.lexicons import Lexicon
from corpus.text.words import has_han, terms
from discovery.methods.counts import Counts
from discovery.methods.translation import english_stems, listed_stems


def phrase_stems(counts: Counts, lexicon: Lexicon) -> dict[str, dict[str, float]]:
    """Return new stems for the words of such terms.

    Counts keep no word order, so a word takes its part of a term's translation in the share of its articles that have
    the term's other words too.
    """
    if not lexicon.added_words:
        return {}
    by_term = counts.matrix.tocsc()
    articles = dict(zip(counts.vocabulary, np.split(by_term.indices, by_term.indptr[1:-1]), strict=False))
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for phrase in dict.fromkeys(lexicon.added_words):
        words = terms(phrase, "zh")
        if len(words) < 2 or not all(word in articles for word in words):
            continue
        together = len(reduce(partial(np.intersect1d, assume_unique=True), map(articles.__getitem__, words)))
        for word in filter(has_han, words) if together else ():
            shares[word][phrase] = together / len(articles[word]) / len(words)
    return {word: _mixed(word, phrases, lexicon) for word, phrases in shares.items()}


def _mixed(word: str, phrases: dict[str, float], lexicon: Lexicon) -> dict[str, float]:
    """Set the terms' translations beside the word's own. Together they never outweigh it."""
    stems = Counter(english_stems(word, lexicon))
    total = max(1, sum(phrases.values()))
    for phrase, share in phrases.items():
        stems.update({stem: weight * share / total for stem, weight in listed_stems(phrase, lexicon).items()})
    return dict(stems)
