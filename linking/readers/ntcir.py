"""NTCIR CrossLink's articles, one XML file each.

Submissions give offsets into the raw file, which XML parsers do not keep, so the file is read as tags and text.
"""

import html
import re
from dataclasses import dataclass
from pathlib import PurePath

from corpus.formats import languages
from corpus.formats.files import Source
from jobs.errors import UserError
from linking.readers.records import LANGUAGES, Page, by_id, by_title

_HEADER_FIELD = re.compile(r"<(title|id|category)>([^<]*)</\1>")
_PIECE = re.compile(r"<!--.*?-->|<(/?)([\w:]+)([^>]*)>|(&#?\w+;)|([^<&]+|&)", re.S)
_BLOCKS = {"p", "sec", "st", "entry", "col", "header", "caption", "image", "indent", "list", "row", "br"}
_TARGET = re.compile(r'href="[^"]*?(\d+)\.xml')
_LABEL = re.compile(r'label="([\w-]+)"')
_DISAMBIGUATION = re.compile(r"disambiguation|消歧[义義]|曖昧さ回避", re.I)


@dataclass
class Topic:
    page: Page
    raw: str
    spans: list[tuple[int, int]]
    """Where each character of the page's text lies in `raw`."""

    def raw_anchor(self, start: int, end: int) -> tuple[int, int]:
        """Return the offset and length, in UTF-8 bytes of the file, of a span of the text."""
        first, last = self.spans[start][0], self.spans[end - 1][1]
        return len(self.raw[:first].encode()), len(self.raw[first:last].encode())


def read(source: Source) -> Topic:
    with source.unpacked() as stream:
        content = stream.readall()
    try:
        raw = content.decode()
    except UnicodeDecodeError:
        raise UserError("%(file)s is not UTF-8, as NTCIR's articles are.", file=source.name) from None
    body_start, body_end = raw.find("<bdy"), raw.rfind("</article>")
    fields = [(name, html.unescape(value).strip()) for name, value in _HEADER_FIELD.findall(raw, 0, body_start)]
    first = dict(reversed(fields))
    if not 0 <= body_start < body_end or not first.keys() >= {"id", "title"}:
        raise UserError("%(file)s is not a whole NTCIR article, with a title, an id and a body.", file=source.name)
    page = Page(first["id"], "", first["title"])
    page.categories = [value.removeprefix(":") for name, value in fields if name == "category"]
    page.is_disambiguation = any(map(_DISAMBIGUATION.search, (page.title, *page.categories)))
    spans = _read_body(page, raw, body_start, body_end)
    # The files do not state their language. Outside a folder named for it, the script tells.
    folders = [part for part in PurePath(source.name).parts[-4:] if part in LANGUAGES]
    script = languages.by_script(page.text)
    page.lang = folders[-1] if folders else script if script in LANGUAGES else "en"
    return Topic(page, raw, spans)


def _read_body(page: Page, raw: str, start: int, end: int) -> list[tuple[int, int]]:
    characters: list[str] = []
    spans: list[tuple[int, int]] = []
    in_footnote_mark, link_start, link_attributes = False, 0, ""
    for piece in _PIECE.finditer(raw, start, end):
        closes, tag, attributes, entity, text = piece.groups()
        if tag == "ref":
            in_footnote_mark = not closes and not attributes.endswith("/")
        elif tag == "link" and not closes:
            link_start, link_attributes = len(characters), attributes
        elif tag == "link":
            target, label = _TARGET.search(link_attributes), _LABEL.search(link_attributes)
            if label:  # a language link, which is no part of the text
                title = "".join(characters[link_start:]).strip().removeprefix(f"{label[1]}:")
                if label[1] in LANGUAGES:
                    page.counterparts[label[1]] = by_id(target[1]) if target else by_title(title)
                del characters[link_start:], spans[link_start:]
            elif target:
                page.links.append((link_start, len(characters), by_id(target[1])))
        elif in_footnote_mark:
            continue
        elif text:
            # A line break inside a paragraph, or inside a link, is only the converter's layout.
            characters += text.replace("\n", " ").replace("\r", " ")
            spans += ((at, at + 1) for at in range(*piece.span()))
        elif entity or tag in _BLOCKS:
            shown = html.unescape(entity) if entity else "\n"
            characters += shown
            spans += [piece.span()] * len(shown)
    page.text = "".join(characters)
    return spans
