"""Settle whether an article is Chinese or English."""

import re
import unicodedata
from functools import lru_cache

from corpus.text import folding

CODES = {
    "zh": "zh zho chi cmn man cn chs cht chn zhs zht tw chinese mandarin simplified traditional "
    "中 中文 汉语 漢語 华语 華語 简体 簡體 繁体 繁體 简体中文 簡體中文 繁体中文 繁體中文",
    "en": "en eng english 英 英文 英语 英語",
    "ja": "ja jp jpn japanese",
    "ko": "ko kor korean",
    "": "und unknown none null nan na n auto",
}
LANGUAGE_OF = {code: language for language, codes in CODES.items() for code in codes.split()}

SAMPLE_CHARACTERS = 10_000
ADDRESS = re.compile(r"://[!-~]+")
HAN = re.compile(f"[{folding.HAN}]+")
# Without the middle dot and the length mark, which Chinese text borrows.
KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa\uff66-\uff6f\uff71-\uff9d]+")
HANGUL = re.compile("[\uac00-\ud7a3]+")
LATIN_WORD = re.compile("[A-Za-z\u00c0-\u024f\uff21-\uff3a\uff41-\uff5a]+")
# Greek, Cyrillic, Hebrew, Arabic, the Indic scripts and Thai.
OTHER_WORD = re.compile("[\u0370-\u0e7f]{2,}")


@lru_cache(maxsize=256)
def normalise(code: str) -> str:
    """Return `zh` or `en` for any usual spelling of them, "" for none, and another language as it was named."""
    first = re.match(r"\W*([^\W_]*)", unicodedata.normalize("NFKC", code).casefold())
    return LANGUAGE_OF.get(first[1], code.strip()) if first and first[1] else ""


def by_script(text: str) -> str:
    """Return `zh`, `en`, `ja`, `ko` or `other` by the letters used, and "" if there are none."""
    text = text[:SAMPLE_CHARACTERS]
    if text.isascii():
        return "en" if LATIN_WORD.search(text) else ""
    text = ADDRESS.sub("", text)
    han, kana, hangul = (sum(map(len, script.findall(text))) for script in (HAN, KANA, HANGUL))
    latin, other = len(LATIN_WORD.findall(text)), len(OTHER_WORD.findall(text))
    east_asian = han + kana + hangul
    if other > latin + east_asian:
        return "other"
    if east_asian <= latin:
        return "en" if latin else ""
    # Japanese prose is at least a third kana. Chinese that quotes a Japanese name stays well under a quarter.
    if 4 * max(kana, hangul) > east_asian:
        return "ja" if kana > hangul else "ko"
    return "zh"
