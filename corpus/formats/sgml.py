"""Read the SGML of Gigaword, TDT and TREC: a run of DOC elements, with no root and no promise of being XML."""

import re
from collections.abc import Iterator

from corpus.formats import limits
from corpus.formats.files import UNDECODABLE, LineError, Source, too_large, undecodable
from corpus.formats.records import Draft
from corpus.text import wrapping
from corpus.text.words import has_han
from jobs.errors import UserError

DOC_TAG = re.compile(r"<(/?)DOC(\s[^<>]{0,1000})?>", re.I)
ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")

# For each field, its tags from the most to the least trusted.
FIELD_TAGS = {
    "id": ("DOCNO", "DOCID"),
    "title": ("HEADLINE", "HEAD", "HL", "TITLE", "TTL", "TI", "H3", "HT"),
    "date": ("DATE_TIME", "DATETIME", "DATE"),
    "type": ("DOCTYPE",),
    "dateline": ("DATELINE",),
    "text": ("TEXT",),
}
FIELD_OF = {tag: field for field, tags in FIELD_TAGS.items() for tag in tags}
FIELD_START = re.compile(rf"<({'|'.join(FIELD_OF)})(?:\s[^<>]{{0,200}})?>", re.I)
FIELD_END = {tag: re.compile(rf"</{tag}\s*>", re.I) for tag in FIELD_OF}

PARAGRAPH_TAG = re.compile(r"</?[Pp](?:\s+\w+=[^<>]{0,200}|\s*)>|<TURN>")
TAG = re.compile(r"<(/?)([A-Za-z][\w.-]{0,30})(?:\s[^<>]{0,200})?/?>")
COMMENT = re.compile(r"<!--[^<>]*-->")
ANY_MARKUP = re.compile(r"<[^<>]*>|[\s\ufeff\x1a\0\]>]+")
ENTITY = re.compile(r"& {0,2}(amp|lt|gt);", re.I)
ENTITIES = {"amp": "&", "lt": "<", "gt": ">"}
TDT_TYPES = {"news story": "story", "news": "story", "miscellaneous text": "other", "miscellaneous": "other"}
ANNOTATED = re.compile(r"<sentences>\s*<sentence\b|<(?:TEXT|P|HEADLINE)>\s*\( \([A-Z]+ \(")
SHORTEST_WRAPPED_LINE = 36


def attributes(tag: str) -> dict[str, str]:
    """Return a tag's `key=value` pairs, quoted or not."""
    return {key.lower(): double or single or bare for key, double, single, bare in ATTRIBUTE.findall(tag)}


def read(source: Source, head: str) -> Iterator[Draft | LineError]:
    if ANNOTATED.search(head):
        raise UserError(
            "This is Annotated Gigaword (LDC2012T21), which holds parse trees in place of text. "
            "Import the plain English Gigaword files instead."
        )
    for found in _documents(source):
        if isinstance(found, LineError):
            yield found
        else:
            line, tag, body = found
            yield (
                undecodable(line, source.encoding)
                if UNDECODABLE in body or UNDECODABLE in tag
                else _draft(line, tag, body)
            )


def _documents(source: Source) -> Iterator[tuple[int, str, str] | LineError]:
    """Yield each DOC's line, attributes and content, and an error for whatever is not a whole DOC."""
    line = start = 1
    tag: str | None = None
    pieces: list[str] = []
    size = 0
    for block in source.blocks():
        position = 0
        for match in DOC_TAG.finditer(block):
            pieces.append(block[position : match.start()])
            content = "".join(pieces)
            if tag is None:
                yield from _outside(content, start)
            elif not match[1]:
                yield _unclosed(start)
            elif size > limits.LINE_CHARACTERS:
                yield too_large(start)
            else:
                yield start, tag, content
            start = line = line + pieces[-1].count("\n")
            line += match[0].count("\n")
            tag = None if match[1] else match[2] or ""
            pieces, size, position = [], 0, match.end()
        line += block.count("\n", position)
        size += len(block) - position
        if size <= limits.LINE_CHARACTERS:
            pieces.append(block[position:])
    yield from _outside("".join(pieces), start) if tag is None else [_unclosed(start)]


def _outside(content: str, line: int) -> Iterator[LineError]:
    if len(content) > 1 and ANY_MARKUP.sub("", content):
        line += content.count("\n", 0, len(content) - len(content.lstrip()))
        yield LineError("Line %(line)s starts text that is outside any <DOC> element.", line=line)


def _unclosed(line: int) -> LineError:
    return LineError("The <DOC> of line %(line)s has no </DOC>, so it may be incomplete.", line=line)


def _draft(line: int, tag: str, body: str) -> Draft:
    stated = attributes(tag)
    elements = _elements(body.replace("\0", ""))
    # Text counts as Chinese for joining lines when it has Han characters and its id does not say English.
    chinese = "_ENG_" not in stated.get("id", "") and has_han(body)

    def field(name: str) -> str:
        for tag in FIELD_TAGS[name]:
            if tag in elements and (parts := _paragraphs("\n".join(elements[tag]), chinese, bare=None)):
                return " ".join(parts)
        return ""

    kind = stated.get("type") or field("type").lower()
    kind = TDT_TYPES.get(kind, kind)
    # Scores and prices stand one to a line.
    bare = SHORTEST_WRAPPED_LINE if kind == "other" else 0
    dateline = field("dateline")
    return Draft(
        line,
        id=_unescape(stated.get("id", "")) or field("id"),
        lang=stated.get("lang") or stated.get("language", ""),
        title=field("title"),
        text="\n".join(part for text in elements.get("TEXT", ()) for part in _paragraphs(text, chinese, bare=bare)),
        date=field("date"),
        type=kind,
        extra={"dateline": dateline} if dateline else {},
    )


def _elements(body: str) -> dict[str, list[str]]:
    """Collect the content of each tag that holds a field. One left open runs up to the next such tag."""
    elements: dict[str, list[str]] = {}
    never_closed = set()
    position = 0
    while start := FIELD_START.search(body, position):
        tag = start[1].upper()
        end = None if tag in never_closed else FIELD_END[tag].search(body, start.end())
        if end is None:
            never_closed.add(tag)
            end = FIELD_START.search(body, start.end())
        position = end.start() if end else len(body)
        elements.setdefault(tag, []).append(body[start.end() : position])
    return elements


def _paragraphs(content: str, chinese: bool, *, bare: int | None) -> list[str]:
    """Return content as unwrapped paragraphs. Unless `bare` is None, lines without <P> are split by their layout."""
    parts = PARAGRAPH_TAG.split(content) if "<" in content else [content]
    if content.count("<") >= len(parts):
        parts = PARAGRAPH_TAG.split(_without_tags(content))
    if len(parts) == 1 and bare is not None:
        parts = wrapping.bare_paragraphs(parts[0], shortest_wrap=bare)
    # All paragraphs are unwrapped at once, with NUL between them: none is left in the content.
    unwrapped = _unescape(wrapping.unwrap("\0".join(parts), chinese=chinese))
    return list(filter(None, map(str.strip, unwrapped.split("\0"))))


def _without_tags(content: str) -> str:
    """Remove nested markup. Only a name that is also closed is markup: `<IBM>` and `a<b and c>d` are text."""
    content = COMMENT.sub("", content)
    closed = {name.upper() for slash, name in TAG.findall(content) if slash} - {"P"}
    return TAG.sub(lambda tag: "" if tag[2].upper() in closed else tag[0], content)


def _unescape(text: str) -> str:
    return ENTITY.sub(lambda entity: ENTITIES[entity[1].lower()], text) if "&" in text else text
