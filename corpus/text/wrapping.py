"""Undo the hard line wraps of newswire."""

import re

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
# Chinese is wrapped anywhere, even inside a word, so its breaks vanish. One between Latin words was a space.
_BREAK_WITHOUT_SPACE = re.compile(
    rf"\n(?:(?<=[{_WIDE}“”‘’…—(\[/-]\n)|(?=[{_WIDE}“”‘’…—,.;:!?%)\]/-])|(?<=\d[.,:]\n)(?=\d))"
)
_PARAGRAPH_START = re.compile(r"\n(?=[ \t\u3000\n])")
_WIDEST_WRAP = 100
SENTENCE_ENDS = tuple('.。!！?？"”」')


def unwrap(paragraph: str, *, chinese: bool) -> str:
    """Join one paragraph's lines."""
    paragraph = paragraph.strip()
    if "\n" not in paragraph:
        return paragraph
    lines = filter(None, map(str.strip, paragraph.split("\n")))
    if not chinese:
        return " ".join(lines)
    return _BREAK_WITHOUT_SPACE.sub("", "\n".join(lines)).replace("\n", " ")


def shortest_full_line(text: str) -> int | None:
    """Return the width in columns from which a line ends in a wrap, or None if the text is not hard-wrapped."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    width = max(map(columns, lines), default=0)
    full = [line for line in lines[:-1] if columns(line) >= 0.7 * width]
    # Wrapped text has full lines that are narrow, and most of them stop in mid-sentence.
    if 30 <= width <= _WIDEST_WRAP and 2 * sum(line.endswith(SENTENCE_ENDS) for line in full) < len(full):
        return int(0.7 * width)
    return None


def bare_paragraphs(text: str, *, shortest_wrap: int = 0) -> list[str]:
    """Split lines that have no paragraph tags: at an empty line, at an indent, and after a line too short to wrap."""
    lines = text.split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), default=0)
    ended = (line[margin:] + "\n" * (columns(line.strip()) < shortest_wrap) for line in lines)
    return _PARAGRAPH_START.split("\n".join(ended))


def columns(line: str) -> int:
    """Return about how wide a line prints: a Chinese character takes three bytes and two columns."""
    return (len(line) + len(line.encode(errors="replace"))) // 2
