"""Measured agreement as it is shown: light enough for pages and commands to import at start-up."""

from dataclasses import dataclass
from typing import Literal


def gettext_noop(text: str) -> str:
    """Mark a string for the catalogue without importing Django."""
    return text


NAMES = {
    "observed": gettext_noop("Observed agreement"),
    "pi": gettext_noop("Scott’s pi"),
    "kappa": gettext_noop("Cohen’s kappa"),
    "kappa_within": gettext_noop("Kappa within topics"),
    "alpha": gettext_noop("Krippendorff’s alpha"),
    "alpha_weighted": gettext_noop("Weighted alpha"),
    "ac1": gettext_noop("Gwet’s AC1"),
}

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


@dataclass(frozen=True)
class Figures:
    """Every coefficient, by the keys of `NAMES`, on one set of items. `items` counts those with two or more labels."""

    items: int
    estimates: dict[str, Estimate]
    resampled: Literal["topics", "items"] | None = None

    def values(self) -> dict[str, float | None]:
        return {name: estimate.value for name, estimate in self.estimates.items()}
