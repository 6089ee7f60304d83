"""What each term stands for, in features that the two languages share."""

import numpy as np
from scipy import sparse

from corpus.lexicons import Lexicon
from corpus.text.words import has_han
from discovery.methods.arrays import Sparse
from discovery.methods.counts import Counts, weight_matrix
from discovery.methods.translation import english_stems

OWN_WEIGHT = 0.5


def term_features(counts: Counts, lexicon: Lexicon) -> Sparse:
    """Return a row of weighted features for each term."""
    stems, _ = weight_matrix(english_stems(term, lexicon) for term in counts.vocabulary)
    frequencies = counts.frequencies().astype(np.float32)
    own = sparse.diags_array(np.array([has_han(term) for term in counts.vocabulary], np.float32) * OWN_WEIGHT)
    features = sparse.hstack([stems, own], format="csr")
    spread = np.minimum(frequencies @ features, len(counts))
    return Sparse(features @ sparse.diags_array(np.log((len(counts) + 1) / (spread + 1))))
