"""Measured agreement as it is shown: light enough for pages and commands to import at start-up."""

from dataclasses import dataclass
from typing import Literal

from jobs.errors import gettext_noop

DRAWS = 1000
# Drawing from fewer topics than this gives only a handful of distinct samples, so their items are drawn instead.
MIN_TOPICS_TO_RESAMPLE = 5

NAMES = {
    "observed": gettext_noop("Observed agreement"),
    "pi": gettext_noop("Scott’s pi"),
    "kappa": gettext_noop("Cohen’s kappa"),
    "kappa_within": gettext_noop("Kappa within topics"),
    "alpha": gettext_noop("Krippendorff’s alpha"),
    "alpha_weighted": gettext_noop("Weighted alpha"),
    "ac1": gettext_noop("Gwet’s AC1"),
}
BREAKDOWNS = {
    "overall": gettext_noop("Overall"),
    "language": gettext_noop("By language"),
    "origin": gettext_noop("By origin"),
    "round": gettext_noop("By round"),
    "pair": gettext_noop("By pair of annotators"),
    "topic": gettext_noop("By topic"),
}
SUBSETS = {"all": gettext_noop("All items"), "yes_no": gettext_noop("Items where every label is Y or N")}

NO_PAIRS = gettext_noop("No item has two labels.")
ONE_LABEL = gettext_noop("Only one label was used, so chance alone explains the agreement.")
ONE_LABEL_A_PAIR = gettext_noop("Each pair of annotators used one label, so chance alone explains the agreement.")
ONE_LABEL_A_TOPIC = gettext_noop("Within each topic only one label was used, so chance alone explains the agreement.")
NO_DISTANCE = gettext_noop("The labels that were used are at distance 0 from each other.")


@dataclass(frozen=True)
class Estimate:
    """A coefficient with its 95% interval, or no value and the reason why it is undefined."""

    value: float | None
    low: float | None = None
    high: float | None = None
    undefined_draws: int = 0
    reason: str | None = None

    @property
    def interval(self) -> str:
        return "" if self.low is None else f"[{self.low:z.3f}, {self.high:z.3f}]"


@dataclass(frozen=True)
class Figures:
    """Every coefficient, by the keys of `NAMES`, on one set of items. `items` counts those with two or more labels."""

    items: int
    estimates: dict[str, Estimate]
    resampled: Literal["topics", "items"] | None = None

    def values(self) -> dict[str, float | None]:
        return {name: estimate.value for name, estimate in self.estimates.items()}


UNMEASURED = Figures(0, dict.fromkeys(NAMES, Estimate(None, reason=NO_PAIRS)))


@dataclass(frozen=True)
class Row:
    """One line of a report: a group of items, and the figures on `subset` of them."""

    by: str  # a key of BREAKDOWNS
    key: str
    name: str
    subset: str  # a key of SUBSETS
    figures: Figures

    def as_json(self) -> dict[str, object]:
        estimates = {name: vars(estimate) for name, estimate in self.figures.estimates.items()}
        group = {"by": self.by, "key": self.key, "name": self.name, "subset": self.subset}
        return group | vars(self.figures) | {"estimates": estimates}
