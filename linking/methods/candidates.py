"""The links that an article could have: each mention in it, with each concept that the mention may mean."""

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array
from linking.index.documents import Batch, Document
from linking.index.tables import Tables


def own_and_other(counts: Array, lang: int) -> tuple[Array, Array]:
    """Split counts by language into those of the article's language and the rest."""
    own = counts[:, lang]
    return own, counts[:, 0] + counts[:, 1] + counts[:, 2] - own


class Candidates:
    """Arrays come in three lengths: per occurrence, per distinct mention, and per candidate (a mention's sense)."""

    def __init__(self, tables: Tables, document: Document) -> None:
        self.lang = document.lang
        batch = Batch([document])
        self.tokens, self.text_start = batch.tokens, int(batch.text_starts[0])
        first, stop, mention = tables.mentions.match(self.tokens)
        mentions = arrays.distinct(mention)
        mentions = mentions[~tables.common_words[mentions]]

        owner, sense = tables.mentions.senses_of(mentions)
        target = arrays.unpack(tables.mentions.senses[sense])[1]
        linking, names = tables.counts.linking[sense], tables.mentions.sense_names[sense]
        known = (tables.present[target] & (linking.any(axis=1) | (names > 0))).nonzero()[0]
        is_new = arrays.run_starts(owner[known])
        self.mentions = mentions[owner[known][is_new]]

        self.owner = is_new.cumsum() - 1
        """Per candidate: its position in `mentions`."""
        self.sense, self.target, self.names = sense[known], target[known], names[known]
        self.links_own, self.links_other = own_and_other(linking[known], self.lang)

        at = arrays.find(self.mentions, mention)
        in_text = self.tokens.starts[first] >= self.text_start
        self.in_title = np.zeros(len(self.mentions), bool)
        self.in_title[at[(at >= 0) & ~in_text]] = True
        kept = ((at >= 0) & in_text).nonzero()[0]
        kept = kept[np.argsort(at[kept], kind="stable")]
        self.first, self.stop, self.of = first[kept], stop[kept], at[kept]
        """Per occurrence, grouped by mention and in reading order: its tokens, and its position in `mentions`."""
        self.occurrences = np.bincount(self.of, minlength=len(self.mentions))

        self.pages_own, self.pages_other = own_and_other(tables.counts.showing[self.mentions], self.lang)
        self.linked_own, self.linked_other = (
            np.bincount(self.owner, links, len(self.mentions)) for links in (self.links_own, self.links_other)
        )
        self.eligible = tables.is_target[self.target] & (self.occurrences[self.owner] > 0)
        self.prior = self._prior()
        """Per candidate: keyness × commonness, smoothed by the other languages and by the concept's names."""
        self.keyness = np.bincount(self.owner, self.prior, len(self.mentions))

    def _prior(self) -> Array:
        owner = self.owner
        is_name = self.names > 0
        as_name = is_name / np.maximum(np.bincount(owner, is_name), 1)[owner]
        elsewhere = (self.links_other + 0.3 * as_name) / (self.pages_other[owner] + 1)
        return np.minimum((self.links_own + 2 * elsewhere) / (self.pages_own[owner] + 2), 1)

    def longest_matches(self, wanted: Array) -> Array:
        """Read on, taking the longest wanted mention at each place. Return each mention's first occurrence, or -1."""
        places, done = np.full(len(self.mentions), -1), 0
        order = np.lexsort((-self.stop, self.first))
        for occurrence in order[wanted[self.of[order]]].tolist():
            if self.first[occurrence] >= done:
                done = self.stop[occurrence]
                if places[self.of[occurrence]] < 0:
                    places[self.of[occurrence]] = occurrence
        return places

    def spans(self, occurrences: Array) -> tuple[Array, Array]:
        """Return the offsets of these occurrences in the article's text."""
        starts, ends = self.tokens.starts[self.first[occurrences]], self.tokens.ends[self.stop[occurrences] - 1]
        return starts - self.text_start, ends - self.text_start
