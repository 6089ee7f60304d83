"""`HowNet.txt`: records of `KEY=value` lines, each a Chinese word, an English word and their definition."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from corpus.lexicons import sememes
from corpus.lexicons.lexicon import Entry, Lexicon
from corpus.text.folding import fold
from jobs.errors import UserError

FIRST_KEY = "NO.="


class HowNet(Lexicon):
    """A dictionary that also knows how alike two words' meanings are."""

    def __init__(self, lines: Iterable[str], taxonomy: sememes.Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._definitions: dict[str, set[str]] = defaultdict(set)
        self._senses: dict[str, sememes.Sense] = {}
        pairs = []
        for line, record in _records(lines):
            chinese, english, definition = (record.get(key, "") for key in ("W_C", "W_E", "DEF"))
            if chinese and english:
                pairs.append(Entry(chinese, "", (english,)))
            if definition:
                self._define(filter(None, (chinese, english)), definition, line)
        super().__init__(dict.fromkeys(pairs))

    def _define(self, words: Iterable[str], definition: str, line: int) -> None:
        if definition not in self._senses:
            try:
                self._senses[definition] = sememes.parse(definition)
            except ValueError:
                raise UserError("The HowNet record at line %(line)s has a broken DEF.", line=line) from None
        for word in words:
            self._definitions[fold(word)].add(definition)

    def similarities(self, chinese: list[str], english: list[str], least: float = 0) -> dict[tuple[int, int], float]:
        """Two words are as similar as their closest senses. Senses whose heads rule out `least` are not compared."""
        found: dict[tuple[int, int], float] = {}
        for (head, senses), (other_head, others) in product(self._by_head(chinese), self._by_head(english)):
            if sememes.at_most(self._taxonomy.sememe_similarity(head, other_head)) < least:
                continue
            for (first, rows), (second, columns) in product(senses.items(), others.items()):
                similarity = self._taxonomy.sense_similarity(self._senses[first], self._senses[second])
                for pair in product(rows, columns) if similarity >= least else ():
                    found[pair] = max(similarity, found.get(pair, 0))
        return found

    def _by_head(self, words: list[str]) -> Iterable[tuple[str, dict[str, list[int]]]]:
        """Group the words' positions by definition, and the definitions by their first sememe."""
        heads: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for position, word in enumerate(words):
            for definition in self._definitions.get(fold(word), ()):
                heads[self._senses[definition].sememe][definition].append(position)
        return heads.items()


def _records(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each record with the number of its first line."""
    start, record = 0, dict[str, str]()
    for number, line in enumerate(lines, 1):
        if line.startswith(FIRST_KEY):
            if record:
                yield start, record
            start, record = number, {}
        key, _, value = line.partition("=")
        record[key] = " ".join(value.split())
    yield start, record
