"""Read a date in any usual spelling, and refuse to guess between day and month."""

import datetime
import re
import unicodedata
from functools import lru_cache
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

NO_DATE = {"", "-", "--", "?", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "0000-00-00", "无", "未知"}
YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?)(?!\d)")
COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:$|[T ]|\d{4}$|\d{6}$)")
YEAR_LAST = re.compile(r"(\d\d?) ?[-/.] ?(\d\d?) ?[-/.] ?(\d{4}|\d\d)(?!\d)")
SPREADSHEET_SERIAL = re.compile(r"[1-6]\d{4}(\.\d+)?")
EPOCH = re.compile(r"(\d{9,10})(\d{3})?(\.\d+)?")
NO_DAY = re.compile(r"\d{4}年?|\d{4}[-/.年]\d\d?月?|[A-Za-z]{3,9}\.? \d{4}")


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[DateOrder | None, datetime.date]:
    """Return each date that the text can mean, under the order that gives it. The key is None where order is plain."""
    text = unicodedata.normalize("NFKC", text[:100]).strip()
    if match := YEAR_FIRST.match(text) or COMPACT.match(text):
        return _valid({None: (int(match[1]), int(match[2]), int(match[3]))})
    if match := YEAR_LAST.match(text):
        first, second, last = map(int, match.groups())
        orders: dict[DateOrder | None, tuple[int, int, int]]
        orders = {"dmy": (_year(last), second, first), "mdy": (_year(last), first, second)}
        if len(match[1]) == len(match[3]) == 2:
            orders["ymd"] = (_year(first), second, last)
        return _valid(orders)
    if SPREADSHEET_SERIAL.fullmatch(text):
        return {None: datetime.date(1899, 12, 30) + datetime.timedelta(days=int(float(text)))}
    if match := EPOCH.fullmatch(text):
        # Twelve digits are milliseconds before September 2001, and thirteen after.
        return {None: datetime.date(1970, 1, 1) + datetime.timedelta(seconds=int(match[1]))}
    return _with_month_name(text)


def says_no_date(text: str) -> bool:
    return text.strip().lower() in NO_DATE


def lacks_day(text: str) -> bool:
    return NO_DAY.fullmatch(text.strip()) is not None


def _year(year: int) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    return year if year > 99 else year + (1900 if year > 68 else 2000)


def _valid(candidates: dict[DateOrder | None, tuple[int, int, int]]) -> dict[DateOrder | None, datetime.date]:
    dates = {}
    for order, (year, month, day) in candidates.items():
        try:
            dates[order] = datetime.date(year, month, day)
        except ValueError:
            continue
    return dates


def _with_month_name(text: str) -> dict[DateOrder | None, datetime.date]:
    from dateutil import parser

    if not re.search("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text, re.I):
        return {}
    try:
        # dateutil fills a missing part from its default, so two defaults that agree show that none is missing.
        one, other = (
            parser.parse(text, default=datetime.datetime(year, 1, day), ignoretz=True).date()
            for year, day in ((2000, 1), (2004, 2))
        )
    except (ValueError, ArithmeticError):
        return {}
    return {None: one} if one == other else {}
