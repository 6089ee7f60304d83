"""What each term stands for: English stems, which both languages share, and a Chinese word itself."""

import numpy as np
from scipy import sparse

from corpus.lexicons import Lexicon
from corpus.text.words import has_han
from discovery.methods.arrays import Sparse, Vectors, inverse, scale_columns, scale_rows
from discovery.methods.counts import Counts, weight_matrix
from discovery.methods.phrases import phrase_stems
from discovery.methods.translation import english_stems
from discovery.methods.transliteration import learn_names

OWN_WEIGHT = 0.6
"""Of a Chinese word as itself, beside its translations. Names that the lexicon lacks count through this."""
SENSE_EVIDENCE = 0.35
LONE_FEATURE_WEIGHT = 0.2
"""A feature of one article joins it to no other, and only makes it less like all of them."""


def term_features(counts: Counts, lexicon: Lexicon) -> Sparse:
    """Return a row of features for each term, weighted by their rarity (IDF)."""
    names = learn_names(counts, lexicon)
    phrases = phrase_stems(counts, lexicon)
    stems, _ = weight_matrix(
        phrases.get(term) or names.get(term) or english_stems(term, lexicon) for term in counts.vocabulary
    )
    stems = _prefer_senses_in_use(stems, counts)
    chinese_words = sparse.eye_array(len(counts.vocabulary), dtype=np.float32, format="csc")
    chinese_words = chinese_words[:, np.flatnonzero(list(map(has_han, counts.vocabulary)))]
    views = [
        scale_columns(features, weight * _rarity(counts.frequencies() @ features, len(counts)))
        for features, weight in ((stems, 1), (chinese_words, OWN_WEIGHT))
    ]
    return sparse.hstack(views, format="csr", dtype=np.float32)


def _prefer_senses_in_use(stems: Sparse, counts: Counts) -> Sparse:
    """Shift each Chinese word's weight toward the translations that the English articles use."""
    english, chinese = (counts.frequencies(side) @ stems for side in (~counts.chinese, counts.chinese))
    if not english.any() or not chinese.any():
        return stems
    expected = chinese * english.sum() / chinese.sum()
    shifted = scale_columns(stems, ((english + 0.3) / (expected + 1)) ** SENSE_EVIDENCE)
    return scale_rows(shifted, stems.sum(axis=1) * inverse(shifted.sum(axis=1)))


def _rarity(frequencies: Vectors, articles: int) -> Vectors:
    rarity = np.log((articles + 2) / (np.minimum(frequencies, articles) + 1))
    return np.where(frequencies > 1.001, rarity, rarity * LONE_FEATURE_WEIGHT)
