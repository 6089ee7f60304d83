"""Turn what a format found into an article: the rules that all formats share."""

import datetime
import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from corpus.formats import dates, languages, limits, newswire
from corpus.formats.files import LineError, too_large
from corpus.formats.records import Draft, Record

CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")
DEEPEST_EXTRA = 50


@dataclass(frozen=True)
class Options:
    lang: str = ""
    date_order: dates.DateOrder | None = None
    any_language: bool = False
    keep_empty: bool = False


@dataclass
class Checker:
    """Checks the drafts of one file. `all_dates` reads that file again, which only an ambiguous date calls for."""

    file: str
    options: Options
    all_dates: Callable[[], Iterable[str]]
    dates_are_optional: bool = False
    dates_dropped: int = 0

    def record(self, draft: Draft) -> Record:
        title, text = draft.title.replace("\0", "").strip(), draft.text.replace("\0", "")
        if not text or text.isspace():
            text = ""
            if not title and not self.options.keep_empty:
                raise LineError("The record of line %(line)s has neither a title nor a text.", line=draft.line)
        if len(title) + len(text) > limits.ARTICLE_CHARACTERS:
            raise too_large(draft.line)
        stated_id = _name(draft.id, "id", limits.ID_CHARACTERS, draft.line)
        wire = newswire.parse_id(stated_id)
        lang = languages.normalise(draft.lang) or (wire and wire.lang) or self._unstated_language(draft)
        if lang not in ("zh", "en") and not self.options.any_language:
            raise LineError(
                "The article of line %(line)s is in another language (%(language)s), not Chinese or English.",
                line=draft.line,
                language=lang[:40],
            )
        wire_date = wire.date if wire else None
        return Record(
            id=stated_id or derived_id(title, text),
            lang=lang,
            title=title,
            text=text,
            date=wire_date if wire_date and self.dates_are_optional else self._date(draft) or wire_date,
            source=_name(draft.source, "source", limits.NAME_CHARACTERS, draft.line)
            or (wire.source(lang) if wire else ""),
            type=_type(_name(draft.type, "type", limits.NAME_CHARACTERS, draft.line)),
            extra=_storable(draft.extra, 0),
            file=self.file,
            line=draft.line,
        )

    def _unstated_language(self, draft: Draft) -> str:
        script = languages.by_script(f"{draft.title} {draft.text.lstrip()}")
        if script in ("ja", "ko", "other") and not self.options.any_language:
            raise _foreign_script(script, draft.line)
        if not script and not self.options.lang:
            if self.options.keep_empty:
                return "en"  # Without words, either language serves.
            raise LineError(
                "The article of line %(line)s has no letters that show its language. "
                "Name it with --lang or on the upload form.",
                line=draft.line,
            )
        return self.options.lang or script

    def _date(self, draft: Draft) -> datetime.date | None:
        if not draft.date or dates.says_no_date(draft.date):
            return None
        readings = dates.readings(draft.date)
        if self.options.date_order and None not in readings:
            readings = {order: date for order, date in readings.items() if order == self.options.date_order}
        if len(set(readings.values())) > 1:
            readings = {order: date for order, date in readings.items() if order in self._orders_that_fit}
            if len(set(readings.values())) != 1:
                raise LineError(
                    "The date “%(date)s” in line %(line)s is ambiguous. Say whether the day or the month comes first, "
                    "with --date-order dmy or mdy or on the upload form.",
                    line=draft.line,
                    date=draft.date[:40],
                )
        if readings:
            return next(iter(readings.values()))
        if self.dates_are_optional or dates.lacks_day(draft.date):
            self.dates_dropped += 1
            return None
        raise LineError(
            "“%(date)s” in line %(line)s is not a date. Write it like 1995-01-08, or leave it empty.",
            line=draft.line,
            date=draft.date[:40],
        )

    @cached_property
    def _orders_that_fit(self) -> set[dates.DateOrder | None]:
        """The orders under which every date of the file is a real one: one 25/01/1995 settles all the others."""
        orders: set[dates.DateOrder | None] = set(dates.DATE_ORDERS)
        for text in self.all_dates():
            if (readings := dates.readings(text)) and None not in readings:
                orders &= readings.keys()
        return orders


def derived_id(title: str, text: str) -> str:
    """An id for an article that has none. It ignores spacing, so that it is the same in every format."""
    content = "\n".join("".join(part.split()) for part in (title, text))
    return "text-" + hashlib.sha256(unicodedata.normalize("NFC", content).encode()).hexdigest()[:16]


def _name(value: str, field: str, limit: int, line: int) -> str:
    value = value.replace("\0", "").strip()
    if len(value) > limit:
        raise LineError(
            "The %(field)s in line %(line)s is longer than the limit of %(limit)s characters.",
            line=line,
            field=field,
            limit=limit,
        )
    if CONTROL.search(value):
        raise LineError(
            "The %(field)s in line %(line)s holds a line break or another control character.", line=line, field=field
        )
    return value


def _storable(value: Any, depth: int) -> Any:
    """Return the extra fields without NUL, which PostgreSQL refuses, and without absurdly deep nesting."""
    if isinstance(value, str):
        return value.replace("\0", "")
    if depth > DEEPEST_EXTRA:
        return None
    if isinstance(value, dict):
        return {_storable(key, depth): _storable(item, depth + 1) for key, item in value.items()}
    return [_storable(item, depth + 1) for item in value] if isinstance(value, list) else value


def _type(name: str) -> str:
    """Gigaword's four types are filtered on, so each has one spelling."""
    key = unicodedata.normalize("NFKC", name).lower().rstrip(".")
    return key if key in ("story", "multi", "advis", "other") else name


def _foreign_script(script: str, line: int) -> LineError:
    if script == "ja":
        return LineError("The article of line %(line)s is written in kana: Japanese is not supported.", line=line)
    if script == "ko":
        return LineError("The article of line %(line)s is written in hangul: Korean is not supported.", line=line)
    return LineError("The article of line %(line)s is written in neither Chinese nor Latin letters.", line=line)
