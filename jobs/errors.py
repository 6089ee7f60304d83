"""Mistakes that a user can mend, worded so that a page can translate them later."""

from typing import Any, TypedDict


class Message(TypedDict):
    """An English sentence with `%(name)s` gaps, and what fills them. The template filter `said` translates it."""

    text: str
    values: dict[str, Any]


def gettext_noop(text: str) -> str:
    """Mark a string for the catalogue, in code that imports no Django."""
    return text


class UserError(Exception):
    """Shown as one message on a page, in the API (400) and on the command line, never as a traceback."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text % values if values else text)
        self.message = Message(text=text, values={name: str(value) for name, value in values.items()})


class Conflict(UserError):
    """The request was sound, but the present state forbids it (409 in the API)."""
