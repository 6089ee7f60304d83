"""How good the links are: both methods, each feature's contribution, and small wikis."""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.links import wiki
from benchmarks.links.wiki import SOURCE_LANGUAGES, Page, Split
from linking import building, scoring
from linking.index.arrays import Array
from linking.index.catalog import Catalog
from linking.index.documents import Document
from linking.index.tables import Tables
from linking.linker import CONFIDENT, Linker
from linking.methods import features, nthu, ours
from linking.methods.candidates import Candidates
from linking.methods.holdout import Holdout
from linking.methods.ranking import Link, best_links
from linking.readers import read_wiki
from linking.readers.records import LANGUAGES, Article
from linking.scoring import AnchoredLink
from linking.shelf import Shelf

CJK = re.compile("[\u3041-\u30ff\u3400-\u9fff]")
Run = dict[str, list[Link]]
_built: set[str] = set()


def _build(split: Split) -> Linker:
    if split.name not in _built:
        recipe = building.Recipe([wiki.write(split.name, split.pages)], wiki.EDICT if wiki.EDICT.exists() else None)
        Shelf(wiki.HOME).install(split.name, lambda folder: building.build(folder, recipe))
        _built.add(split.name)
    return Shelf(wiki.HOME).open(split.name)


def _article(page: Page) -> Article:
    return Article(page["id"], page["lang"], page["title"], page["text"])


def _document(page: Page) -> Document:
    return Document(-1, LANGUAGES.index(page["lang"]), page["title"], page["text"])


def _scores(tables: Tables, run: Run, tests: list[Page], only_cjk: bool = False) -> dict[str, Any]:
    def counted(page: Page, links: list[AnchoredLink]) -> list[AnchoredLink]:
        return [link for link in links if not only_cjk or CJK.search(page["text"], *link.anchor or ())]

    found, gold = {}, {}
    for page in tests:
        found[page["id"]] = counted(page, [AnchoredLink(link[:2], tables.ids[link.target]) for link in run[page["id"]]])
        links = [AnchoredLink((link["start"], link["end"]), link["target"]) for link in page["gold"]]
        if links := counted(page, links):
            gold[page["id"]] = links
    by_file = scoring.mean_file_to_file(found, gold)
    figures = {measure: by_file[measure] for measure in ("LMAP", "R-Prec", "P@5")}
    figures["anchor-to-file LMAP"] = scoring.mean_anchor_to_file(found, gold)["LMAP"]
    return {"pages": len(gold)} | {measure: round(figure, 3) for measure, figure in figures.items()}


def _by_language(split: Split, score: Callable[[list[Page]], Any]) -> dict[str, Any]:
    sides = {lang: [page for page in split.tests if page["lang"] == lang] for lang in SOURCE_LANGUAGES}
    return {lang: score(tests) for lang, tests in sides.items() if tests}


def _keyness_commonness(tables: Tables, page: Page) -> list[Link]:
    """The usual baseline: the share of pages showing a phrase that link it to the target, on longest matches."""
    found = Candidates(tables, _document(page))
    places = found.longest_matches(np.ones(len(found.mentions), bool))
    chosen = (found.eligible & (places[found.owner] >= 0)).nonzero()[0]
    owner = found.owner[chosen]
    scores = (found.links_own + found.links_other + 0.1)[chosen] / (found.pages_own + found.pages_other + 1)[owner]
    return best_links(*found.spans(places[owner]), found.target[chosen], scores)


def _runs(linker: Linker, tests: list[Page], methods: tuple[str, ...]) -> dict[str, Run]:
    runs = {method: {page["id"]: linker.link(_article(page), method) for page in tests} for method in methods}
    return runs | {"keyness × commonness": {page["id"]: _keyness_commonness(linker.tables, page) for page in tests}}


def _calibration(tables: Tables, run: Run, tests: list[Page]) -> dict[str, Any]:
    """Compare scores with how often the page does link that phrase to that target."""
    rows, wanted = [], 0
    for page in tests:
        text = page["text"].lower()
        gold = {(text[link["start"] : link["end"]].strip(), link["target"]) for link in page["gold"]}
        rows += [
            (score, (text[start:end], tables.ids[target]) in gold) for start, end, target, score in run[page["id"]]
        ]
        wanted += len(gold)
    scores, right = np.array(rows).T
    bands = np.minimum(scores * 5, 4).astype(int)
    return {
        "mean score, share right": [
            [scores[bands == n].mean().round(3), right[bands == n].mean().round(3)] for n in range(5)
        ],
        "underlined: precision": right[scores >= CONFIDENT].mean().round(3),
        "underlined: recall": (right[scores >= CONFIDENT].sum() / wanted).round(3),
    }


def methods(split: Split) -> dict[str, Any]:
    linker = _build(split)
    tables, runs = linker.tables, _runs(linker, split.tests, ("ours", "nthu"))

    def table(tests: list[Page], only_cjk: bool) -> dict[str, Any]:
        return {method: _scores(tables, run, tests, only_cjk) for method, run in runs.items()}

    return {
        "all anchors": _by_language(split, lambda tests: table(tests, False)),
        "CJK anchors": _by_language(split, lambda tests: table(tests, True)),
        "calibration": _calibration(tables, runs["ours"], split.tests),
    }


def small_wikis(split: Split) -> dict[str, Any]:
    figures = {}
    for chinese_pages in (30, 100, 468):
        small = wiki.smaller(split, chinese_pages)
        linker = _build(small)
        runs = _runs(linker, small.tests, ("ours",))
        figures[f"{chinese_pages} Chinese pages"] = {
            method: _scores(linker.tables, run, small.tests)["LMAP"] for method, run in runs.items()
        }
    return figures


def contributions(split: Split) -> dict[str, Any]:
    """Give LMAP as our groups of features are added (later ones draw on earlier), and less each of the paper's."""
    tables = Tables(_build(split).tables.folder, writable=True)
    holdout = Holdout(tables)
    with tempfile.TemporaryDirectory() as scratch:
        catalog = Catalog(Path(scratch), Path(scratch))
        catalog.read(read_wiki([wiki.HOME / f"{split.name}.jsonl"], print))
        list(holdout.collecting(catalog.batches()))
    lessons, paper_lessons = building.study(tables, holdout, lambda *progress: None)

    def lmap(run: Run) -> dict[str, float]:
        return _by_language(split, lambda tests: _scores(tables, run, tests)["LMAP"])

    described = {page["id"]: features.describe(tables, _document(page)) for page in split.tests}
    groups = np.array([name.partition(".")[0] for name in lessons[0].names])

    def ours_with(kept: Array) -> dict[str, float]:
        forest = ours.fit([lesson._replace(columns=lesson.columns[kept]) for lesson in lessons])
        assert forest
        return lmap(
            {
                key: best_links(*page[:3], forest.log_odds(page.matrix()[kept])) if page else []
                for key, page in described.items()
            }
        )

    paper = nthu.Nthu(tables)
    pairs = {page["id"]: paper.describe(_document(page)) for page in split.tests}

    def paper_with(kept: Array) -> dict[str, float]:
        weights = nthu.fit([(columns[kept], labels) for columns, labels in paper_lessons])
        assert weights is not None
        return lmap({key: best_links(*rows.T, weights[:-1] @ columns[kept]) for key, (rows, columns) in pairs.items()})

    order, names = list(dict.fromkeys(groups)), np.array(nthu.FEATURES)
    return {
        "ours, adding": {group: ours_with(np.isin(groups, order[: at + 1])) for at, group in enumerate(order)},
        "nthu, without": {name: paper_with(names != name) for name in ("nothing", *nthu.FEATURES)},
    }
