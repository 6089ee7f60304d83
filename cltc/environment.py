"""Read the settings that an operator gives, and name the one that is wrong."""

import os
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url

from jobs.errors import UserError

Value = TypeVar("Value")


def setting(name: str, read: Callable[[str], Value], default: Value) -> Value:
    """An empty variable counts as unset. The error says what `read` takes, and not the value: it may be secret."""
    try:
        return read(given) if (given := os.environ.get(name)) else default
    except (LookupError, OSError, ValueError):
        untranslated = f"{name} must be {KINDS[read]}."
        raise UserError(untranslated) from None


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError
    return int(text)


def positive(text: str) -> int:
    if not count(text):
        raise ValueError
    return int(text)


def time_zone(text: str) -> str:
    return ZoneInfo(text).key


def web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise ValueError
    return f"{parts.scheme}://{parts.netloc}"


def postgresql(text: str) -> dict[str, Any]:
    database = dj_database_url.parse(text)
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise ValueError
    return dict(database)


def redis(text: str) -> str:
    if not text.startswith(("redis://", "rediss://", "redis+socket://")):
        raise ValueError
    return text


KINDS: dict[object, str] = {
    count: "a whole number",
    positive: "a whole number above 0",
    time_zone: "a time zone such as Asia/Shanghai",
    web_address: "an address with no path, such as https://cltc.example.org",
    postgresql: "an address such as postgres://user:password@host/name",
    redis: "an address such as redis://host:6379/0",
}
