"""What reading an article file yields: articles, records that were refused, and remarks."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from jobs.errors import Message


@dataclass(slots=True)
class Record:
    """An article as its file gave it. `extra` keeps the fields that an article does not have, such as `topic`."""

    id: str
    lang: str
    title: str
    text: str
    date: datetime.date | None = None
    source: str = ""
    type: str = ""
    extra: dict[str, Any] = field(default_factory=dict)
    file: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Reject:
    """A record that could not be read, or the place from which a file could not."""

    file: str
    line: int
    message: Message

    @property
    def cause(self) -> str:
        return _english(self.message)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Note:
    """Something the user should know that lost no article, such as a README passed over."""

    file: str
    message: Message

    @property
    def cause(self) -> str:
        return _english(self.message)

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


@dataclass(slots=True)
class Draft:
    """A record's fields as one format found them, before the checks that all formats share."""

    line: int
    id: str = ""
    lang: str = ""
    title: str = ""
    text: str = ""
    date: str = ""
    source: str = ""
    type: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


def _english(message: Message) -> str:
    return message["text"] % message["values"] if message["values"] else message["text"]
