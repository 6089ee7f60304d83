"""What reading an article file yields: articles, records that were refused, and remarks."""

import datetime
import re
from dataclasses import dataclass, field
from typing import Any

from jobs.errors import Message

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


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


class _Report:
    file: str
    message: Message

    def __post_init__(self) -> None:
        """A report quotes the user's file, and must be safe to store and to print whatever that holds."""
        self.file = UNPRINTABLE.sub("\ufffd", self.file)
        values = {name: UNPRINTABLE.sub("\ufffd", value) for name, value in self.message["values"].items()}
        self.message = Message(text=self.message["text"], values=values)

    @property
    def cause(self) -> str:
        """The message in English."""
        return self.message["text"] % self.message["values"]


@dataclass
class Reject(_Report):
    """A record that could not be read, or the place from which a file could not."""

    file: str
    line: int
    message: Message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


@dataclass
class Note(_Report):
    """Something the user should know that lost no article, such as a README passed over."""

    file: str
    message: Message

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
