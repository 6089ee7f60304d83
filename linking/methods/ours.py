"""Our method: boosted trees give each candidate the probability that the wiki's editors would have made that link."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from linking import scoring
from linking.index.arrays import Array
from linking.index.documents import Batch, Document
from linking.index.tables import Tables
from linking.methods import features
from linking.methods.features import Described
from linking.methods.forest import Forest
from linking.methods.holdout import Example
from linking.methods.ranking import Link, best_links, probability
from linking.readers.records import LANGUAGES

FOREST_FILE = "forest.npz"
FEWEST_PAGES = 40
MOST_ROWS = 150_000
CHECKED_SHARE = 5
"""One page in this many checks the trees against the plain estimate."""
UNTITLED_SHARE = 8
"""One page in this many is learnt from without its title, as pasted text has none."""


def plain_estimate(described: Described) -> Array:
    """Return keyness × commonness, less where the mention is only a part of a longer one."""
    columns = described.features
    return columns["commonness.prior"] * (1 - 0.9 * columns["position.covered"])


class Ours:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        path = tables.folder / FOREST_FILE
        self._forest = Forest.load(path) if path.exists() else None

    def link(self, document: Document) -> list[Link]:
        if (described := features.describe(self._tables, document)) is None:
            return []
        scores = probability(self._forest.log_odds(described.matrix())) if self._forest else plain_estimate(described)
        return best_links(described.starts, described.ends, described.targets, scores)


class Lesson(NamedTuple):
    """A held-out page's candidates, and which of them its editors linked."""

    lang: int
    names: list[str]
    columns: Array
    plain: Array
    linked: Array
    targets: Array
    gold: set[int]

    def average_precision(self, scores: Array) -> float:
        ranked = self.targets[np.argsort(-scores, kind="stable")].tolist()
        return scoring.file_to_file(ranked, self.gold)["LMAP"]


def lesson(tables: Tables, example: Example) -> Lesson | None:
    document = example.document
    if document.number % UNTITLED_SHARE == 0:
        document = document._replace(title="")
    if (described := features.describe(tables, document)) is None:
        return None
    page = Batch([document._replace(links=example.links)])
    linked = np.isin(described.senses, tables.mentions.of_anchors(page.tokens, page.anchors())[1])
    columns, plain = described.matrix(), plain_estimate(described)
    return Lesson(document.lang, list(described.features), columns, plain, linked, described.targets, example.targets)


def fit(lessons: Sequence[Lesson]) -> Forest | None:
    """Fit the trees. Most candidates are plainly no links, so a sample of those, weighted up, stands for them all."""
    linked = np.concatenate([lesson.linked for lesson in lessons])
    if not 0 < linked.sum() < len(linked):
        return None
    chance = np.where(linked, 1, np.clip(8 * np.concatenate([lesson.plain for lesson in lessons]), 0.15, 1))
    kept = np.random.default_rng(0).random(len(linked)) < chance * min(1, MOST_ROWS / chance.sum())
    masks = np.split(kept, np.cumsum([len(lesson.linked) for lesson in lessons])[:-1])
    columns = np.concatenate([lesson.columns[:, mask] for lesson, mask in zip(lessons, masks, strict=True)], axis=1)
    trees = int(np.clip(linked.sum() // 40, 48, 128))
    return Forest.fit(columns, linked[kept], 1 / chance[kept], trees)


def train(folder: Path, lessons: list[Lesson]) -> dict[str, Any]:
    """Keep the trees only if they beat the plain estimate on pages that they did not learn from. Return the figures."""
    checks = lessons[::CHECKED_SHARE]
    checks = [check for check in checks if LANGUAGES[check.lang] != "en"] or checks
    rest = [lesson for number, lesson in enumerate(lessons) if number % CHECKED_SHARE]
    if len(lessons) < FEWEST_PAGES or (forest := fit(rest)) is None:
        return {"trees": False, "pages": len(lessons)}
    learnt = fmean(check.average_precision(forest.log_odds(check.columns)) for check in checks)
    plain = fmean(check.average_precision(check.plain) for check in checks)
    if learnt > plain:
        forest.save(folder / FOREST_FILE)
    return {"trees": learnt > plain, "pages": len(lessons), "lmap": max(learnt, plain), "plain_lmap": plain}
