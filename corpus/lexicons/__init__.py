"""Chinese-English lexicons: CC-CEDICT, HowNet and plain glossaries. Imports no Django."""

from functools import cache
from pathlib import Path

from corpus.formats import workbooks
from corpus.formats.files import Source, read_lines
from corpus.lexicons import cedict, glossary, hownet, sememes
from corpus.lexicons.lexicon import Entry, Lexicon

__all__ = ["Entry", "Lexicon", "load"]


def load(path: Path | str | None = None, *, encoding: str | None = None) -> Lexicon:
    """Return the bundled CC-CEDICT, or the lexicon in a file.

    CC-CEDICT and HowNet files replace the bundled one, and a glossary goes before its entries. HowNet's sememe trees
    are read from a `taxonomy` folder beside the file.
    """
    if path is None:
        return _default()
    path = Path(path)
    first = _first_entry(path, encoding)
    if first.startswith(hownet.FIRST_KEY):
        return hownet.HowNet(read_lines(path, encoding=encoding), sememes.Taxonomy(path.parent / "taxonomy"))
    if cedict.LINE.match(first):
        return Lexicon(cedict.read(read_lines(path, encoding=encoding)))
    return _default().with_entries(glossary.read(path, encoding))


@cache
def _default() -> Lexicon:
    return Lexicon(cedict.read(read_lines(cedict.bundled_file())))


def _first_entry(path: Path, encoding: str | None) -> str:
    if workbooks.is_workbook(Source.at(path)):
        return ""
    return next((line for line in read_lines(path, encoding=encoding) if line.strip() and line[0] != "#"), "")
