"""The data card: the manifest's facts as a page that a reader of the corpus can follow."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agreement.stats.figures import NAMES
from releases.tally import Tally

ORIGINS = {
    "cluster": "In one of the topic's aligned Chinese and English clusters",
    "keywords": "Keyword search outside those clusters",
    "feedback": "Ranked by a model trained on the topic's earlier labels",
    "supervisor": "Added by a supervisor",
    "imported": "Labelled elsewhere and imported",
}
ALIGNMENTS = {"space": "all their words, in a space shared by both languages", "keywords": "their five keywords"}
LEFT_OUT = {
    "being_labelled": "Candidates in rounds that are still being labelled",
    "waiting_for_decision": "Candidates waiting for a supervisor's decision",
    "not_read": "Candidates that an annotator did not read",
    "topics_without_labels": "Topics with no final label yet",
    "dropped_topics": "Topics that were dropped",
}
AGREEMENT_COLUMNS = {"overall": "All", "zh": "Chinese", "en": "English", "yes_no": "Y and N only"}
FILES = {
    "jsonl": (
        "`topics.jsonl`, `labels.jsonl`, `articles.jsonl`, `copies.jsonl`",
        "Topics, final labels, articles, and re-sent copies of them, one JSON object a line",
    ),
    "xml": (
        "`topics.xml`, `relations.xml`, `topics/`, `articles/`, `cltc.xsd`",
        "The CLTC paper's topic and relation files, the files that their paths name, and their schema",
    ),
    "csv": ("`topics.csv`, `labels.csv`, `articles.csv`, `copies.csv`", "The same tables for spreadsheets"),
    "qrels": ("`topics.qrels`", "TREC judgments: 1 for Y, 0 for N, -1 for I"),
    "cluto": ("`corpus.mat`, `.rlabel`, `.rclass`, `.clabel`", "Term counts, with a row for each Y label"),
    "annotations": ("`annotations.jsonl`, `annotations.csv`", "Each annotator's own labels, under pseudonyms"),
    "manifest": ("`manifest.json`", "These figures as JSON, and the SHA-256 of every other file"),
}


def data_card(manifest: dict[str, Any], tally: Tally) -> str:
    sections = (_opening, _counts, _agreement, _guidelines, _origins, _left_out, _files)
    blocks = [block for section in sections for block in section(manifest)]
    topics = (
        (topic.id, topic.name_en, topic.name_zh, topic.scope, counts["zh", "Y"], counts["en", "Y"], counts.total())
        for topic, counts in tally.topics
    )
    header = ("Id", "English name", "Chinese name", "Scope", "Chinese Y", "English Y", "Labels")
    return "\n\n".join([*blocks, "## Topics", _table(header, topics)]) + "\n"


def _opening(manifest: dict[str, Any]) -> Iterator[str]:
    options = manifest["options"]
    yield f"# {_text(manifest['project']['name'])}"
    yield (
        "A Chinese-English topic corpus. Each article has one final label for each topic that it was judged for: "
        "**Y** related, **N** unrelated or **I** ignored. An article with no label for a topic was not judged for it "
        "and may still be related."
    )
    if options["topics"]:
        yield f"This is a subset: the topics were drawn with seed {options['seed']}."
    if options["max_articles"]:
        yield (
            f"Each topic holds only related articles, at most {options['max_articles']:,}, drawn with seed "
            f"{options['seed']} and evenly from both languages while both last."
        )
    if options["ids_only"]:
        yield (
            "The articles' titles and texts are left out. Import your own copy of them with `cltc import`, and "
            "`cltc project import` finds each by its original id and text hash."
        )
    else:
        yield "The articles' text stays under the licence of its source."


def _counts(manifest: dict[str, Any]) -> Iterator[str]:
    counts = manifest["counts"]
    chinese, english = counts["languages"]["zh"], counts["languages"]["en"]
    rows: list[tuple[Any, ...]] = [
        ("Related articles", *_with_sum(chinese["related_articles"], english["related_articles"])),
        ("Topics with related articles", chinese["topics"], english["topics"], counts["cross_lingual_topics"]),
        ("Articles judged", *_with_sum(chinese["articles"], english["articles"])),
        *((f"{label} labels", *_with_sum(chinese["labels"][label], english["labels"][label])) for label in "YNI"),
    ]
    yield "## Counts"
    yield _table(("", "Chinese", "English", "Both"), rows)
    sources = sorted(counts["sources"].items(), key=lambda source: -source[1])
    facts = [f"{_text(name or 'not stated')} ({count:,})" for name, count in sources[:20]]
    yield f"Sources: {', '.join(facts)}{' and others' * (len(sources) > 20)}."
    if counts["first_date"]:
        yield f"Dates: {counts['first_date']} to {counts['last_date']}."
    if counts["copies"]:
        yield f"A story that was re-sent is judged and counted once. Copies listed apart: {counts['copies']:,}."


def _agreement(manifest: dict[str, Any]) -> Iterator[str]:
    figures = manifest["agreement"]
    yield "## Agreement"
    if not figures["overall"]["items"]:
        yield "No article was labelled by two annotators in this project, so agreement is undefined."
        return
    yield (
        "Annotators labelled the same candidates without seeing each other's labels, and could also answer U "
        "(uncertain). Where they differed or answered U, the final label is a supervisor's decision. These figures "
        "are for the annotators' own labels in all submitted rounds of the topics below, whatever was decided, with "
        "95% bootstrap intervals."
    )
    columns = [figures[key] for key in AGREEMENT_COLUMNS]
    rows = [(title, *(_estimate(column["estimates"].get(name)) for column in columns)) for name, title in NAMES.items()]
    yield _table(("", *AGREEMENT_COLUMNS.values()), [("Items", *(column["items"] for column in columns)), *rows])
    reasons = {estimate["reason"] for column in columns for estimate in column["estimates"].values()}
    if stated := sorted(filter(None, reasons)):
        yield f"Where a figure is undefined: {' '.join(stated)}"
    distances = ", ".join(f"{'-'.join(pair)} {value:.3g}" for pair, value in manifest["project"]["distances"].items())
    yield f"Weighted alpha uses these distances: {distances}."


def _guidelines(manifest: dict[str, Any]) -> Iterator[str]:
    guidelines = manifest["project"]["guidelines"].strip()
    yield "## Guidelines"
    if guidelines:
        fence = max(["``", *re.findall("`+", guidelines)], key=len) + "`"
        yield "\n".join([fence + "text", *guidelines.splitlines(), fence])
    else:
        yield "The project has no guidelines beyond each topic's scope."


def _origins(manifest: dict[str, Any]) -> Iterator[str]:
    yield "## How candidates were found"
    rows = ((ORIGINS[origin], *labels.values()) for origin, labels in manifest["counts"]["origins"].items())
    yield _table(("Origin", "Y", "N", "I"), rows)
    for run in manifest["discovery"]:
        yield (
            f"Discovery clustered {run['sampled']:,} of {run['stories']:,} stories. Seed: {run['seed']}. "
            f"Clusters were aligned by {ALIGNMENTS[run['alignment']]}. "
            f"Lexicon: {_text(run['lexicon_name'] or 'CC-CEDICT')}. "
            f"Sentence encoder: {'yes' if run['encoder'] else 'no'}."
        )
    yield (
        "Candidates were proposed, not sampled at random, so the corpus favours methods like those that proposed "
        "them. Each label carries its origin."
    )


def _left_out(manifest: dict[str, Any]) -> Iterator[str]:
    yield "## Left out as unfinished"
    rows = [(LEFT_OUT[key], count) for key, count in manifest["left_out"].items() if count]
    yield _table(("In the whole project", "Count"), rows) if rows else "Nothing."


def _files(manifest: dict[str, Any]) -> Iterator[str]:
    options = manifest["options"]
    present = {"jsonl", "manifest", *options["formats"], *["annotations"] * options["annotators"]}
    yield "## Files"
    yield "\n".join(f"- {names}: {content}." for key, (names, content) in FILES.items() if key in present)
    yield f"Release format {manifest['format_version']}. `cltc project import` checks this folder and reads it back."


def _with_sum(*counts: int) -> tuple[int, ...]:
    return (*counts, sum(counts))


def _estimate(estimate: dict[str, Any] | None) -> str:
    if not estimate or estimate["value"] is None:
        return "undefined"
    interval = "" if estimate["low"] is None else f" ({estimate['low']:.3f} to {estimate['high']:.3f})"
    return f"{estimate['value']:.3f}{interval}"


def _text(text: str) -> str:
    """Keep a user's words from becoming Markdown or HTML."""
    return re.sub(r"[\\`*\[\]<>|&~]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    cells = ([f"{cell:,}" if isinstance(cell, int) else _text(cell) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])
