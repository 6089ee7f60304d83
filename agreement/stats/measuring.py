"""Estimate every coefficient, with a seeded percentile bootstrap interval."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from agreement.stats import figures
from agreement.stats.coefficients import Formulas
from agreement.stats.figures import DRAWS, MIN_TOPICS_TO_RESAMPLE, Estimate, Figures
from agreement.stats.matrices import Floats, banded_product
from agreement.stats.ratings import Ratings, Scale

# The most numbers held at once while drawing items: a table from a large crowd has millions of sums a draw.
_BLOCK = 4_000_000


def measure(topics: Sequence[Ratings], scale: Scale, *, draws: int = DRAWS, seed: int = 0) -> Figures:
    """Measure agreement over the ratings of one or more topics. With no draws there are no intervals."""
    topics = [topic for topic in topics if topic]
    paired = [sum(count for pattern, count in topic.items() if len(pattern) > 1) for topic in topics]
    if not any(paired):
        return figures.UNMEASURED

    sample = _Sample(topics, scale)
    values = sample.of_all()[:, 0]
    if not draws or sum(paired) < 2:
        return Figures(sum(paired), _estimates(values, np.empty((len(values), 0))))
    if np.count_nonzero(paired) >= MIN_TOPICS_TO_RESAMPLE:
        drawn = sample.of_drawn_topics(draws, seed)
        return Figures(sum(paired), _estimates(values, drawn), "topics")
    drawn = np.hstack(list(sample.of_drawn_items(draws, np.random.default_rng(seed))))
    return Figures(sum(paired), _estimates(values, drawn), "items")


class _Sample:
    """Gives the coefficients of samples drawn from some topics: a row for each of `NAMES`, a column a sample."""

    def __init__(self, topics: Sequence[Ratings], scale: Scale) -> None:
        # Sorted, so that the same seed gives the same interval whatever the order of the items.
        patterns, counts = zip(*(entry for topic in topics for entry in sorted(topic.items())), strict=True)
        self.counts = np.array(counts, dtype=float)
        self.topic_of = np.repeat(np.arange(len(topics)), list(map(len, topics)))
        self.formulas = Formulas(patterns, scale)
        self.topic_sums = self.formulas.summing.added_up(self.counts, self.topic_of)
        self.topic_chance = self.formulas.chance_matches(self.topic_sums)

    def of_all(self) -> Floats:
        return self._coefficients(self.topic_sums.sum(axis=1, keepdims=True), self.topic_chance.sum(keepdims=True))

    def of_drawn_topics(self, draws: int, seed: int) -> Floats:
        times_taken = _topic_draws(len(self.topic_chance), draws, seed)
        return self._coefficients(banded_product(self.topic_sums, times_taken), self.topic_chance @ times_taken)

    def of_drawn_items(self, draws: int, rng: np.random.Generator) -> Iterator[Floats]:
        """Draw each topic's items with replacement, which is a multinomial draw over its patterns."""
        summing = self.formulas.summing.matrix(len(self.counts))
        places = np.split(np.arange(len(self.counts)), np.flatnonzero(np.diff(self.topic_of)) + 1)
        topics = [(summing[:, place], self.counts[place]) for place in places]
        step = max(1, _BLOCK // sum(summing.shape))
        for start in range(0, draws, step):
            sums = [matrix @ _item_draws(counts, min(step, draws - start), rng) for matrix, counts in topics]
            chance = np.sum([self.formulas.chance_matches(topic) for topic in sums], axis=0)
            yield self._coefficients(sum(sums[1:], start=sums[0]), chance)

    def _coefficients(self, sums: Floats, chance_within_topics: Floats) -> Floats:
        found = self.formulas.coefficients(sums, chance_within_topics)
        return np.array([found[name] for name in figures.NAMES])


def _item_draws(counts: Floats, draws: int, rng: np.random.Generator) -> Floats:
    # A binomial draw costs more the larger its mean, and the last pattern needs none: it takes what is left.
    rising = np.argsort(counts, kind="stable")
    drawn = np.empty((len(counts), draws))
    drawn[rising] = rng.multinomial(int(counts.sum()), counts[rising] / counts.sum(), draws).T
    return drawn


@lru_cache(maxsize=8)
def _topic_draws(topics: int, draws: int, seed: int) -> Floats:
    """Return how often each topic is taken in each draw."""
    taken = np.random.default_rng(seed).integers(topics, size=(topics, draws))
    cells = (taken * draws + np.arange(draws)).ravel()
    return np.bincount(cells, minlength=topics * draws).reshape(topics, draws).astype(float)


def _estimates(values: Floats, drawn: Floats) -> dict[str, Estimate]:
    draws = drawn.shape[1]
    undefined = np.isnan(drawn).sum(axis=1).tolist()
    one_label = bool(np.isnan(values[list(figures.NAMES).index("pi")]))
    estimates = {}
    for name, value, ordered, lost in zip(figures.NAMES, values, np.sort(drawn), undefined, strict=True):
        if np.isnan(value):
            estimates[name] = Estimate(None, reason=figures.ONE_LABEL if one_label else _OTHER_REASONS[name])
        elif 2 * lost >= draws:
            estimates[name] = Estimate(_tidy(value), undefined_draws=lost)
        else:
            last = draws - lost - 1  # NaN sorts last
            tail = round(0.025 * last)
            estimates[name] = Estimate(_tidy(value), _tidy(ordered[tail]), _tidy(ordered[last - tail]), lost)
    return estimates


_OTHER_REASONS = {
    "kappa": figures.ONE_LABEL_A_PAIR,
    "kappa_within": figures.ONE_LABEL_A_TOPIC,
    "alpha_weighted": figures.NO_DISTANCE,
}


def _tidy(value: float) -> float:
    """Drop rounding noise, so that an exact 0 is not shown as -0.000."""
    return round(float(value), 12) + 0.0
