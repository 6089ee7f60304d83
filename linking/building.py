"""Build a link index in a folder: read the wiki, count, and train both methods."""

import datetime
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus.formats import Note
from jobs.errors import UserError
from linking import stages
from linking.index import arrays, statistics
from linking.index.catalog import Catalog
from linking.index.documents import Document
from linking.index.tables import Tables
from linking.methods import nthu, ours, tagging, topics, translation
from linking.methods.holdout import Holdout
from linking.readers import WikiRecord, japanese, read_wiki, sources
from linking.readers.records import LANGUAGES

Progress = Callable[[int, int, str], None]
"""Takes the pages done, their total or 0 if that is not yet known, and the stage."""


@dataclass
class Recipe:
    paths: Sequence[Path]
    lexicon: Path | None = None
    """EDICT or JMdict, for the paper's method on Japanese."""
    leave_out: Sequence[tuple[str, str]] = ()
    """Languages and ids of pages to forget, with their counterparts: the topics of an evaluation."""
    encoding: str | None = None


def build(folder: Path, recipe: Recipe, progress: Progress = lambda done, total, stage: None) -> dict[str, Any]:
    """Fill an empty folder, and return a description of what it holds."""
    scratch = folder / "scratch"
    scratch.mkdir()
    japanese_words = _store_lexicon(folder, recipe.lexicon)
    notes: list[Note] = []
    catalog = Catalog(folder, scratch)
    catalog.read(_reported(read_wiki(recipe.paths, notes.append, recipe.encoding), progress))
    catalog.leave_out(recipe.leave_out)
    if not len(catalog.langs) and notes:
        raise UserError(notes[0].message["text"], **notes[0].message["values"])
    if not catalog.targets().any():
        raise UserError(
            "These files hold no English page to link to. Add the English wiki, or the langlinks dump that names its "
            "pages."
        )

    def each_batch(stage: str) -> Iterator[list[Document]]:
        for documents in catalog.batches():
            progress(documents[0].number, len(catalog.langs), stage)
            yield documents

    tables = statistics.gather(folder, catalog, each_batch)
    holdout = Holdout(tables)
    topics.fit(tables, holdout.collecting(each_batch(stages.TOPIC_MODEL)))
    topics.apply(tables, each_batch(stages.TOPICS))
    nthu.use_equal_weights(folder)
    lessons, paper_lessons = study(tables, holdout, progress)
    if (weights := nthu.fit(paper_lessons)) is not None:
        arrays.save(folder, nthu_weights=weights)
    ranker = ours.train(folder, lessons)
    description = _describe(tables, catalog, notes) | {"ranker": ranker, "japanese_words": japanese_words}
    shutil.rmtree(scratch)
    progress(1, 1, stages.TRAINING)  # the last chance for a cancelled job to stop
    return description


def _store_lexicon(folder: Path, path: Path | None) -> int:
    count = translation.store_japanese(folder, japanese.read(sources.source_at(path)) if path else ())
    if path and not count:
        raise UserError("%(file)s is neither EDICT nor JMdict.", file=path)
    return count


def _reported(records: Iterable[WikiRecord], progress: Progress) -> Iterator[WikiRecord]:
    for count, record in enumerate(records):
        if count % 200 == 0:
            progress(count, 0, stages.READING)
        yield record


def study(tables: Tables, holdout: Holdout, progress: Progress) -> tuple[list[ours.Lesson], list[nthu.Lesson]]:
    """Describe the held-out pages for our method, and an even sample of them for the paper's."""
    paper = nthu.Nthu(tables)
    taggable = {code for code, lang in enumerate(LANGUAGES) if lang != "en" and tagging.can_tag(lang)}
    lessons: list[ours.Lesson] = []
    paper_lessons: list[nthu.Lesson] = []
    total = len(holdout)
    for count, example in enumerate(holdout.examples()):
        progress(count, total, stages.TRAINING)
        if lesson := ours.lesson(tables, example):
            lessons.append(lesson)
        if example.document.lang in taggable and len(paper_lessons) * total <= count * nthu.TRAINING_PAGES:
            paper_lessons.append(paper.lesson(example))
    return lessons, paper_lessons


def _describe(tables: Tables, catalog: Catalog, notes: list[Note]) -> dict[str, Any]:
    pages = catalog.page_counts()
    paired = {lang: int((tables.is_target & (tables.versions[:, LANGUAGES.index(lang)] >= 0)).sum()) for lang in pages}
    remarks = [{"file": Path(note.file).name, "message": note.message} for note in notes]
    if catalog.repeats:
        repeated = UserError("Pages that repeat an earlier page's id were left out: %(count)s.", count=catalog.repeats)
        remarks.append({"file": "", "message": repeated.message})
    for lang in LANGUAGES:
        if pages[lang] and not paired[lang]:
            alone = UserError(
                "No page in the language “%(lang)s” is paired with an English page. Add that wiki's langlinks dump.",
                lang=lang,
            )
            remarks.append({"file": "", "message": alone.message})
    return {
        "built": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
        "pages": pages,
        "title_pairs": {"zh": paired["zh"], "ja": paired["ja"]},
        "links": int(tables.counts.anchored.sum()),
        "mentions": len(tables.mentions.keys),
        "notes": remarks,
    }
