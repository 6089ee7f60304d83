"""Undo the hard line wraps of newswire."""

import re

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_HAN = re.compile("[\u3400-\u9fff]")
# Chinese is wrapped anywhere, even inside a word, so its breaks vanish. One between Latin words was a space.
_BREAK_WITHOUT_SPACE = re.compile(
    rf"\n(?:(?<=[{_WIDE}“”‘’…—(\[/-]\n)|(?=[{_WIDE}“”‘’…—,.;:!?%)\]/-])|(?<=\d[.,:]\n)(?=\d))"
)
_PARAGRAPH_START = re.compile(r"\n(?=[ \t\u3000\n])")


def unwrap(paragraph: str, *, chinese: bool) -> str:
    """Join one paragraph's lines."""
    paragraph = paragraph.strip()
    if "\n" not in paragraph:
        return paragraph
    lines = filter(None, map(str.strip, paragraph.split("\n")))
    if not chinese:
        return " ".join(lines)
    return _BREAK_WITHOUT_SPACE.sub("", "\n".join(lines)).replace("\n", " ")


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def bare_paragraphs(text: str, *, shortest_wrap: int = 0) -> list[str]:
    """Split lines that have no paragraph tags: at an empty line, at an indent, and after a line too short to wrap."""
    lines = text.split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), default=0)
    ended = (line[margin:] + "\n" * (columns(line.strip()) < shortest_wrap) for line in lines)
    return _PARAGRAPH_START.split("\n".join(ended))


def columns(line: str) -> int:
    """Return about how wide a line prints: a Chinese character takes three bytes and two columns."""
    return (len(line) + len(line.encode(errors="replace"))) // 2
