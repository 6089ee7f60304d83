"""Text as the index holds it: Han characters one by one, so that a phrase of them is a substring, and English stems."""

import re

from corpus.text.folding import HAN
from corpus.text.words import Memo, latin_words, stem

_GAP = "_"
_NOT_HAN = re.compile(rf"([^{HAN}]+)")


def tokens(folded: str) -> str:
    """Return the tokens of a folded text, with white space between them."""
    if folded.isascii():
        return _stems(folded)
    runs = _NOT_HAN.split(folded)
    runs[0::2] = "\n".join(runs[0::2]).replace("", " ").split("\n")
    runs[1::2] = map(_between_han.__getitem__, runs[1::2])
    return "".join(runs).strip(f" {_GAP}")


def _stems(folded: str) -> str:
    return " ".join(map(stem, latin_words(folded)))


# Punctuation takes up a position, or 中国 would be found in 其中，国家.
_between_han = Memo(lambda run: _stems(run) or _GAP)
