"""Look words up in the default lexicon. The first call in a process loads it."""

import re
import unicodedata

from corpus.lexicons import load
from corpus.lexicons.lexicon import Entry

_SYLLABLE = re.compile(r"([A-Za-z:]+)([1-5])")
_TONE_BEARER = re.compile(r"[ae]|o(?=u)|[iouü](?![aeiouü])|^[mn]", re.IGNORECASE)
_TONE_MARKS = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300", "5": ""}
_CITED = re.compile(r"(?:[^\s|,:]+\|)?([^\s|\[]+)\[[^\]]*\]")


def entries(word: str) -> list[Entry]:
    """Return a Chinese word's entries as a reader wants them: tone marks, and no measure words."""
    return [
        Entry(
            entry.word,
            with_tone_marks(entry.pinyin),
            tuple(_CITED.sub(r"\1", gloss) for gloss in entry.glosses if not gloss.startswith("CL:")),
        )
        for entry in load().entries(word)
    ]


def longest_word(text: str) -> str:
    """Return the longest Chinese word that the text begins with, or an empty string."""
    return load().longest_word(text)


def english_for(chinese: str) -> list[str]:
    return load().translations(chinese)


def chinese_for(english: str) -> list[str]:
    return load().chinese_for(english)


def with_tone_marks(pinyin: str) -> str:
    """Turn `lu:4 se4` into `lǜ sè`."""

    def mark(syllable: re.Match[str]) -> str:
        letters = syllable[1].replace("u:", "ü").replace("U:", "Ü")
        bearers = list(_TONE_BEARER.finditer(letters))
        vowel = next((found for found in bearers if found[0].lower() not in "mn"), bearers[0] if bearers else None)
        at = vowel.end() if vowel else 0
        return letters[:at] + (_TONE_MARKS[syllable[2]] if vowel else "") + letters[at:]

    return unicodedata.normalize("NFC", _SYLLABLE.sub(mark, pinyin))
