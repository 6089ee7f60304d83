"""What an LDC document id says about its article: source, language and date."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

# XIN_CMN_19990102.0007, or the older NYT20010802.0256, either with any suffix.
ID = re.compile(r"([A-Z]{3})(?:_([A-Z]{3})_)?(\d{8}|\d{6})[._]\d")
LANGUAGES = {"ENG": "en", "CMN": "zh", "MAN": "zh", "ARB": "ar", "SPA": "es", "FRE": "fr", "GER": "de", "JPN": "ja"}
FIRST_EDITION_ENGLISH = {"AFE": "afp", "XIE": "xin", "CNE": "cna", "APW": "apw", "NYT": "nyt"}


class NewswireId(NamedTuple):
    agency: str
    lang: str
    date: datetime.date | None

    def source(self, lang: str) -> str:
        """Name the source as the later editions do, so that one agency is one source in all of them."""
        return f"{self.agency}_{'cmn' if lang == 'zh' else 'eng'}"


def parse_id(text: str) -> NewswireId | None:
    match = ID.match(text)
    return _parse(*match.groups()) if match else None


@lru_cache(maxsize=1024)
def _parse(agency: str, code: str | None, digits: str) -> NewswireId:
    try:
        date = datetime.datetime.strptime(digits, "%Y%m%d" if len(digits) == 8 else "%y%m%d").date()
    except ValueError:
        date = None
    if code is None and agency in FIRST_EDITION_ENGLISH:
        return NewswireId(FIRST_EDITION_ENGLISH[agency], "en", date)
    return NewswireId(agency.lower(), LANGUAGES.get(code or "", ""), date)
