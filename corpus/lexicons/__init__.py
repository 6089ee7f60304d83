"""Chinese-English lexicons: CC-CEDICT, HowNet and plain glossaries. Imports no Django."""

import gzip
from functools import cache
from itertools import chain
from pathlib import Path

from corpus.lexicons import cedict, hownet, sememes
from corpus.lexicons.lexicon import Entry, Lexicon

__all__ = ["Entry", "Lexicon", "load"]


def load(path: Path | None = None, *, encoding: str | None = None) -> Lexicon:
    if path is None:
        return _default()
    with path.open(encoding=encoding or "utf-8-sig") as file:
        first = file.readline()
        if first.startswith(hownet.FIRST_KEY):
            return hownet.HowNet(chain([first], file), sememes.Taxonomy(path.parent / "taxonomy"))
        return Lexicon(cedict.read(chain([first], file)))


@cache
def _default() -> Lexicon:
    with gzip.open(cedict.bundled_file(), "rt", encoding="utf-8") as lines:
        return Lexicon(cedict.read(lines))
