"""The method of Liu, Boisson and Chang, "NTHU at NTCIR-10 CrossLink-2: An Approach toward Semantic Features"."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array
from linking.index.counts import once_per_document
from linking.index.documents import Document
from linking.index.mentions import Name, bare
from linking.index.tables import Tables
from linking.index.tokens import Tokens, phrase_keys
from linking.methods import tagging
from linking.methods.candidates import Candidates
from linking.methods.holdout import Example
from linking.methods.ranking import Link, best_links, probability
from linking.methods.topics import Topics
from linking.methods.translation import Translator
from linking.readers.records import ENGLISH, LANGUAGES

FEATURES = ("global keyness", "category probability", "parenthesis", "keyword similarity", "LDA similarity")
TRAINING_PAGES = 250
TRAINING_CHARACTERS = 4000
FEWEST_LINKS = 50

_BRACKETED = re.compile(r"[(（「『《〈“]\s*([^()（）「」『』《》〈〉“”\n]+?)\s*[)）」』》〉”]")
_ENGLISH_NAMES = int(Name.ENGLISH_TITLE | Name.REDIRECT | Name.BARE_TITLE)


Lesson = tuple[Array, Array]
"""A held-out page's features, and whether its editors linked each candidate's target."""


class Pair(NamedTuple):
    """A candidate: an anchor and a target."""

    start: int
    end: int
    target: int
    keyness: float


def dice(shared: Array, first_size: int, second_sizes: Array) -> Array:
    return 2 * shared / np.maximum(first_size + second_sizes, 1)


class Nthu:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._translator = Translator(tables.folder)
        self._topics = Topics(tables.folder)
        self._page_topics = arrays.load(tables.folder, "page_topics")
        self._weights = arrays.load(tables.folder, "nthu_weights")

    def link(self, document: Document) -> list[Link]:
        pairs, columns = self.describe(document)
        starts, ends, targets = pairs.T
        return best_links(starts, ends, targets, probability(self._weights[:-1] @ columns + self._weights[-1]))

    def describe(self, document: Document) -> tuple[Array, Array]:
        """Return the candidates, as rows of start, end and target, and a row of values for each of `FEATURES`."""
        text, lang = document.text, LANGUAGES[document.lang]
        found = Candidates(self._tables, document)
        pairs, english = self._by_mention(found), text
        if lang != "en":
            words, titles = tagging.tag(text, lang), self._title_translations(found, text)
            pairs += self._by_translation(text, words, lang, titles, pairs)
            english = self._translator.article(text, words, lang, titles)
        anchors = np.array([pair[:3] for pair in pairs], np.int64).reshape(-1, 3)
        targets = anchors[:, 2]
        bracketed = {inside[1] for inside in _BRACKETED.finditer(text)}
        columns = (
            [pair.keyness for pair in pairs],
            self._tables.graph.category_shares[targets],
            [text[pair.start : pair.end] in bracketed for pair in pairs],
            self._keyword_similarity(english, targets),
            self._page_topics[targets].astype(np.float32) @ self._topics.of([english])[0],
        )
        return anchors, np.array(columns, float)

    def _keyness(self, mentions: Array, lang: int) -> Array:
        """Return gk, counted in the article's language, or in all where the phrase is no anchor in that one."""
        anchored, shown = self._tables.counts.anchored[mentions], self._tables.counts.shown[mentions]
        overall = anchored.sum(axis=1) / np.maximum(shown.sum(axis=1), 1)
        return np.where(anchored[:, lang] > 0, anchored[:, lang] / np.maximum(shown[:, lang], 1), overall)

    def _by_mention(self, found: Candidates) -> list[Pair]:
        """Step I: take the longest anchor text at each place, with every page that it has linked to."""
        links = found.links_own + found.links_other
        is_anchor = np.bincount(found.owner, links, len(found.mentions)) > 0
        places = found.longest_matches(is_anchor)
        chosen = (found.eligible & (links > 0) & (places[found.owner] >= 0)).nonzero()[0]
        owner = found.owner[chosen]
        starts, ends = found.spans(places[owner])
        keyness = self._keyness(found.mentions[owner], found.lang)
        return list(map(Pair, starts.tolist(), ends.tolist(), found.target[chosen].tolist(), keyness.tolist()))

    def _title_translations(self, found: Candidates, text: str) -> dict[tuple[int, int], str]:
        is_title = found.eligible & (found.names & int(Name.TITLE) > 0)
        targets = dict(zip(found.owner[is_title].tolist(), found.target[is_title].tolist(), strict=True))
        occurrences = np.isin(found.of, list(targets)).nonzero()[0]
        starts, ends = found.spans(occurrences)
        return {
            (start, end): bare(self._tables.titles[targets[mention]])
            for start, end, mention in zip(starts.tolist(), ends.tolist(), found.of[occurrences].tolist(), strict=True)
            if not text[start:end].isascii()
        }

    def _by_translation(
        self, text: str, words: list[tagging.Word], lang: str, titles: dict[tuple[int, int], str], known: list[Pair]
    ) -> list[Pair]:
        """Step I: translate the noun phrases, and keep those that are then the title of an English page."""
        tables = self._tables
        phrases: dict[str, list[tagging.Word]] = {}
        for phrase in tagging.noun_phrases(text, words):
            if not (written := text[phrase[0].start : phrase[-1].end]).isascii():
                phrases.setdefault(written, phrase)
        translations = [
            (phrase[0].start, phrase[-1].end, english)
            for phrase in phrases.values()
            for english in self._translator.phrase(text, phrase, lang, titles)
        ]
        mentions = arrays.find(tables.mentions.keys, phrase_keys([english for _, _, english in translations]))
        matched = (mentions >= 0).nonzero()[0]
        owners, senses = tables.mentions.senses_of(mentions[matched])
        targets = arrays.unpack(tables.mentions.senses[senses])[1]
        is_title = tables.mentions.sense_names[senses] & _ENGLISH_NAMES > 0
        keyness = self._keyness(mentions[matched], ENGLISH)[owners]
        seen = {(text[pair.start : pair.end], pair.target) for pair in known}
        pairs = []
        for at in (is_title & tables.is_target[targets] & tables.present[targets]).nonzero()[0]:
            start, end, _ = translations[matched[owners[at]]]
            if (key := (text[start:end], int(targets[at]))) not in seen:
                seen.add(key)
                pairs.append(Pair(start, end, key[1], keyness[at]))
        return pairs

    def _keyword_similarity(self, english: str, targets: Array) -> Array:
        """Step II: Dice's coefficient between the English anchors in the translation and those of each target."""
        tables = self._tables
        mentions = arrays.distinct(tables.mentions.match(Tokens(english)).mention)
        keywords = mentions[tables.counts.anchored[mentions, ENGLISH] > 0]
        owners, senses = tables.graph.page_senses.take(targets)
        owners, anchors = once_per_document(owners, arrays.unpack(tables.mentions.senses[senses])[0])
        shared = np.bincount(owners, arrays.find(keywords, anchors) >= 0, len(targets))
        return dice(shared, len(keywords), np.bincount(owners, minlength=len(targets)))

    def lesson(self, example: Example) -> Lesson:
        document = example.document
        pairs, columns = self.describe(document._replace(text=document.text[:TRAINING_CHARACTERS]))
        return columns, np.isin(pairs[:, 2], example.links[:, 2])


def use_equal_weights(folder: Path) -> None:
    arrays.save(folder, nthu_weights=np.append(np.ones(len(FEATURES)), -len(FEATURES) / 2))


def fit(lessons: list[Lesson]) -> Array | None:
    """Step III: the paper gives no weights, so fit them. Return one for each feature, then the intercept."""
    from sklearn.linear_model import LogisticRegression

    labels = np.concatenate([np.zeros(0, bool), *(labels for _, labels in lessons)])
    if min(labels.sum(), (~labels).sum()) < FEWEST_LINKS:
        return None
    model = LogisticRegression(C=10, max_iter=300).fit(np.hstack([columns for columns, _ in lessons]).T, labels)
    return np.append(model.coef_[0], model.intercept_)
