"""Cut a piece of Chinese into the words that the lexicon can explain."""

from typing import TypedDict

from corpus.lexicons import lookup
from corpus.text.words import has_han, words

MOST_READINGS = 3
MOST_GLOSSES = 6


class Reading(TypedDict):
    pinyin: str
    glosses: list[str]


class GlossedWord(TypedDict):
    word: str
    start: int
    end: int
    readings: list[Reading]


def glossed_words(text: str) -> list[GlossedWord]:
    """Return the text's Chinese words in order. The segmenter cuts first: longest match alone misreads 研究生命."""
    found = []
    for word in words(text, "zh"):
        start = word.start
        while start < word.end:
            known = lookup.longest_word(text[start : word.end])
            end = start + max(1, len(known))
            if known and has_han(known):
                found.append(GlossedWord(word=text[start:end], start=start, end=end, readings=_readings(known)))
            start = end
    return found


def _readings(word: str) -> list[Reading]:
    # The lexicon lists surnames and places (capitalised pinyin) first, but the everyday sense is likelier.
    entries = sorted(lookup.entries(word), key=lambda entry: (entry.pinyin[:1].isupper(), -len(entry.glosses)))
    return [
        Reading(pinyin=entry.pinyin, glosses=list(entry.glosses[:MOST_GLOSSES])) for entry in entries[:MOST_READINGS]
    ]
