"""Translation by lexicon, in place of the paper's machine translation."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from corpus import lexicons
from corpus.lexicons import glosses
from linking.index import arrays
from linking.index.arrays import RowWriter, Strings
from linking.methods.tagging import Word
from linking.readers.japanese import Entry

MOST_TRANSLATIONS = 3
MOST_COMBINATIONS = 9


def store_japanese(folder: Path, entries: Iterable[Entry]) -> int:
    """Put a Japanese dictionary into an index, with each word's common entries first. Return the number of words."""
    meanings: dict[int, list[str]] = defaultdict(list)
    for word, written, is_common in entries:
        plain = [meaning for gloss in written[:MOST_TRANSLATIONS] for meaning in glosses.plain(gloss)]
        known = meanings[xxh3_64_intdigest(word.encode())]
        known[:] = plain + known if is_common else known + plain
    keys = sorted(meanings)
    arrays.save(folder, japanese_words=np.array(keys, np.uint64))
    with RowWriter(folder, "japanese_meanings") as writer:
        for key in keys:
            writer.add_string("\n".join(meanings[key][:MOST_TRANSLATIONS]))
    return len(keys)


class Translator:
    def __init__(self, folder: Path) -> None:
        self._japanese_words = arrays.load(folder, "japanese_words")
        self._japanese_meanings = Strings(folder, "japanese_meanings")
        self._look_up = lru_cache(100_000)(self._in_lexicon)

    def _in_lexicon(self, word: str, lang: str) -> list[str]:
        if word.isascii():
            return [word]
        if lang == "zh":
            return lexicons.load().translations(word)[:MOST_TRANSLATIONS]
        (row,) = arrays.find(self._japanese_words, np.array([xxh3_64_intdigest(word.encode())], np.uint64))
        return self._japanese_meanings[row].splitlines() if row >= 0 else []

    def phrase(self, text: str, words: list[Word], lang: str, titles: dict[tuple[int, int], str]) -> list[str]:
        """Return a phrase's translations, as a whole and word by word. `titles` are the wiki's own, by span."""
        spans = [(word.start, word.end) for word in words]
        each = [([titles[span]] if span in titles else []) + self._look_up(text[slice(*span)], lang) for span in spans]
        whole = self._look_up(text[words[0].start : words[-1].end], lang) if len(words) > 1 else []
        return whole + [" ".join(parts) for parts in islice(product(*each), MOST_COMBINATIONS)]

    def article(self, text: str, words: list[Word], lang: str, titles: dict[tuple[int, int], str]) -> str:
        """Replace each title of a page with the English page's, and each other word with its first translation."""
        longest = {start: (end, title) for (start, end), title in sorted(titles.items())}
        english, done = [], 0
        for word in words:
            if word.start < done:
                continue
            if word.start in longest and longest[word.start][0] >= word.end:
                done, title = longest[word.start]
                english.append(title)
            elif not word.is_grammar:
                english += self._look_up(text[word.start : word.end], lang)[:1]
        return " ".join(english)
