"""The `encoder` extra: a multilingual sentence encoder, for texts too short to share many words."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec

import numpy as np
from more_itertools import chunked

from discovery.methods.arrays import Vectors, centre_languages, unit
from discovery.methods.counts import Counts
from jobs.errors import UserError

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SHORT_TERMS = 20
"""Texts are short when the median one has fewer terms than this: a sentence or two."""
_TEXTS_AT_ONCE = 500


def is_installed() -> bool:
    return find_spec("sentence_transformers") is not None


def require_installed() -> None:
    if not is_installed():
        raise UserError("The sentence encoder is not installed. Install it with: pip install sentence-transformers")


def are_short(counts: Counts) -> bool:
    return bool(np.median(counts.matrix.sum(axis=1)) < SHORT_TERMS)


def encode_if_wanted(texts: list[str] | None, counts: Counts, wanted: bool | None) -> Vectors | None:
    """Encode the texts if the user asks for it or, where they have not said, if that is possible and helps."""
    if texts is None:
        if wanted:
            raise UserError("The sentence encoder needs texts, and a matrix has none.")
        return None
    return encode(texts) if wanted or (wanted is None and is_installed() and are_short(counts)) else None


def encode(texts: Iterable[str], progress: Callable[[int], None] = lambda done: None) -> Vectors:
    """`progress` is told how many texts are done, and may raise to stop work that can take hours."""
    require_installed()
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(MODEL)
    except OSError as error:
        raise UserError("The model %(model)s could not be loaded: %(cause)s", model=MODEL, cause=error) from None
    blocks: list[Vectors] = []
    for some in chunked(texts, _TEXTS_AT_ONCE):
        progress(len(blocks) * _TEXTS_AT_ONCE)
        blocks.append(model.encode(some, normalize_embeddings=True, show_progress_bar=False))
    return np.vstack(blocks)


def joined(vectors: Vectors, encoded: Vectors, counts: Counts) -> Vectors:
    """Put the encoder's vectors beside the space's. The shorter the texts, the more the encoder counts."""
    share = np.float32(0.9 if are_short(counts) else 0.5)
    encoded = unit(centre_languages(encoded, counts.chinese))
    return unit(np.hstack([vectors * np.sqrt(1 - share), encoded * np.sqrt(share)]))
