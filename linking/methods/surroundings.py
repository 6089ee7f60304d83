"""Where each mention stands in an article, and how often the wiki links it in such a place."""

import numpy as np

from linking.index import arrays, contexts
from linking.index.arrays import Array
from linking.index.contexts import ANY_BOTH, BOTH, BY_TARGET, LEFT, LINE, RIGHT, SPELLING
from linking.index.tables import Tables
from linking.index.tokens import LONGEST_MENTION
from linking.methods.candidates import Candidates


class Surroundings:
    def __init__(self, tables: Tables, found: Candidates) -> None:
        self._contexts, self._found = tables.contexts, found
        size = len(found.mentions)
        self._keys = contexts.context_keys(found.tokens, found.first, found.stop)
        self._seen, self._linked = tables.contexts.look_up(self._keys)
        keyness = found.keyness[found.of]
        self._covered, self._covers = self._overlaps(keyness)
        self._rates = self._link_rates(keyness)
        promise = self._rates[LINE] * np.sqrt(self._rates[ANY_BOTH]) * (1.02 - self._covered)
        # Editors link a phrase where it first appears, and a reader wants it explained there.
        promise /= 1 + arrays.places(found.of)
        order = np.lexsort((-promise, found.of))
        self._starts = found.occurrences.cumsum() - found.occurrences
        self.best = order.take(self._starts, mode="clip")
        """Per mention: the occurrence most likely to be the link."""
        self._promise = promise[self.best]
        self.least_covered = 1 - arrays.group_max(found.of, 1 - self._covered, size)
        """Per mention: the keyness of the longer mention around it, where that is least."""
        self.weights = found.prior * (1 - self.least_covered[found.owner])
        """Per candidate: a first guess at whether the article is about it."""

    def _overlaps(self, keyness: Array) -> tuple[Array, Array]:
        """Return for each occurrence the highest keyness of a longer one that overlaps it, and of a shorter one."""
        first, stop = self._found.first, self._found.stop
        order = np.argsort(first * (LONGEST_MENTION + 1) + stop - first, kind="stable")
        later = np.arange(1, len(order) + 1)
        a, b = (order[side] for side in arrays.ranges(later, first[order].searchsorted(stop[order]) - later))
        a_is_longer = stop[a] - first[a] >= stop[b] - first[b]
        longer, shorter = np.where(a_is_longer, a, b), np.where(a_is_longer, b, a)
        keyness = np.minimum(keyness, 1)
        covered = arrays.group_max(shorter, keyness[longer], len(order))
        return covered, arrays.group_max(longer, keyness[shorter], len(order))

    def _link_rates(self, keyness: Array) -> Array:
        """Estimate the share of links in each context, leaning on the next wider context where it is rare."""
        seen, linked = np.maximum(self._seen, self._linked), self._linked
        rates = np.empty(seen.shape)
        rates[SPELLING] = (linked[SPELLING] + 0.7 * keyness) / (seen[SPELLING] + 1)
        for side in (LEFT, RIGHT):
            rates[side] = (linked[side] + rates[SPELLING]) / (seen[side] + 1)
        rates[BOTH] = (linked[BOTH] + np.sqrt(rates[LEFT] * rates[RIGHT])) / (seen[BOTH] + 1)
        rates[LINE] = (linked[LINE] + rates[BOTH]) / (seen[LINE] + 1)
        rates[ANY_BOTH:] = (linked[ANY_BOTH:] + 0.3) / (seen[ANY_BOTH:] + 4)
        return rates

    def position(self, owner: Array) -> dict[str, Array]:
        found, best = self._found, self.best[owner]
        tokens, first, stop = found.tokens, found.first[best], found.stop[best]
        line_first, line_stop = contexts.lines(tokens, first)
        start, end = tokens.starts[first], tokens.ends[stop - 1]
        earliest = found.first[self._starts[owner]]
        return {
            "occurrences": found.occurrences[owner],
            "free_occurrences": np.bincount(found.of, 1 - self._covered, len(found.mentions))[owner],
            "covered": self._covered[best],
            "covers": self._covers[best],
            "in_title": found.in_title[owner],
            "earliest": tokens.starts[earliest] - found.text_start,
            "latest": found.first[self._starts[owner] + found.occurrences[owner] - 1] / len(tokens.starts),
            "article_length": np.full(len(owner), len(tokens.starts)),
            "before": first - line_first,
            "after": line_stop - stop,
            "tokens": stop - first,
            "characters": end - start,
            "script": tokens.kinds[first],
            "capital": tokens.codes[start] != tokens.folded[start],
            "left_kind": tokens.character_kinds[start - 1],
            "right_kind": tokens.character_kinds[end],
        }

    def context(self, owner: Array, target: Array) -> dict[str, Array]:
        best = self.best[owner]
        rates, seen = self._rates[:, best], self._seen[:, best]
        columns = dict(zip(contexts.KINDS, rates, strict=True))
        columns |= {f"{kind}_seen": row for kind, row in zip(contexts.KINDS[:ANY_BOTH], seen, strict=False)}
        _, to_target = self._contexts.look_up(contexts.sense_keys(self._keys[BY_TARGET, best], target))
        shares = to_target / (np.maximum(seen[BY_TARGET], to_target) + 1)
        columns |= {f"{kind}_target": row for kind, row in zip(contexts.KINDS, shares, strict=False)}
        return columns | {"promise": self._promise[owner]}
