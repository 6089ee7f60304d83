"""Read a text file as one article."""

from collections.abc import Iterator

from corpus.formats import limits, newswire
from corpus.formats.files import UNDECODABLE, LineError, Source, too_large, undecodable
from corpus.formats.records import Draft
from corpus.text import wrapping
from corpus.text.words import has_han

LONGEST_TITLE = 160


def read(source: Source, head: str) -> Iterator[Draft | LineError]:
    text = ""
    for block in source.blocks():
        text += block.replace("\0", "")
        if len(text) > limits.ARTICLE_CHARACTERS:
            raise too_large(1)
    if UNDECODABLE in text:
        raise undecodable(text.count("\n", 0, text.index(UNDECODABLE)) + 1, source.encoding)
    title, body = _title_and_body(text.strip())
    name = source.plain_name.stem
    yield Draft(1, id=name if newswire.parse_id(name) else "", title=title, text="\n".join(_paragraphs(body)))


def _title_and_body(text: str) -> tuple[str, str]:
    """The first line is the title when it is short, is no sentence, and an empty line follows it."""
    first, _, rest = text.partition("\n")
    first = first.strip()
    stands_apart = rest and not rest.partition("\n")[0].strip()
    if stands_apart and wrapping.columns(first) <= LONGEST_TITLE and not first.endswith((".", "。")):
        return first, rest
    return "", text


def _paragraphs(body: str) -> list[str]:
    if not (shortest_wrap := wrapping.shortest_full_line(body)):
        return [line for line in map(str.strip, body.split("\n")) if line]
    chinese = has_han(body)
    parts = wrapping.bare_paragraphs(body, shortest_wrap=shortest_wrap)
    return [paragraph for part in parts if (paragraph := wrapping.unwrap(part, chinese=chinese))]
