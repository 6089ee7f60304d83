"""What every reader of a wiki yields.

A page refers to another by a string: a title, `#12` for an id in its own language, or `@12` for an id in its own
language or else in English. Titles cannot be confused with these, since each gets the prefix `:`.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

LANGUAGES = ("en", "zh", "ja")
ENGLISH = LANGUAGES.index("en")


def by_title(title: str) -> str:
    return f":{title}"


def by_id(page_id: str) -> str:
    return f"#{page_id}"


def by_id_here_or_in_english(page_id: str) -> str:
    return f"@{page_id}"


@dataclass(slots=True)
class Page:
    id: str
    lang: str
    title: str
    text: str = ""
    links: list[tuple[int, int, str]] = field(default_factory=list)
    """Start and end in code points, and a reference to the target."""
    categories: list[str] = field(default_factory=list)
    counterparts: dict[str, str] = field(default_factory=dict)
    """References to the same page in other languages."""
    is_disambiguation: bool = False


class Redirect(NamedTuple):
    lang: str
    title: str
    target: str


class LanguageLink(NamedTuple):
    lang: str
    page: str
    other_lang: str
    other_page: str


class Article(NamedTuple):
    """A text to be linked."""

    id: str
    lang: str
    title: str
    text: str
