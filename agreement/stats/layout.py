"""Work out what each column of a table of labels holds, or say why that is unclear."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from agreement.stats.cells import label_key
from corpus.formats.tables import column_key
from jobs.errors import UserError


def _names(*words: str) -> list[str]:
    return [form for word in words for form in (word + "id", word, word + "s", word + "name")]


# Each list is in order of preference, for tables that have several such columns.
ITEM = [
    *_names("item", "unit", "article", "doc", "document", "candidate", "task", "example", "instance", "subject"),
    *("docno", "id", "条目", "项目", "文章", "文档", "样本", "编号", "序号", "條目", "項目", "編號", "no", "text"),
]
ANNOTATOR = [
    *_names("annotator", "coder", "rater", "worker", "judge", "assessor", "reviewer", "labeler", "labeller", "user"),
    *("observer", "标注者", "标注员", "标注人", "標註者", "標註員"),
]
LABEL = [
    *_names("label", "annotation", "rating", "judgment", "judgement", "answer", "category", "class", "code", "tag"),
    *("relevance", "response", "choice", "value", "score", "标签", "标注", "类别", "標籤", "標註"),
]
TOPIC = [*_names("topic"), "主题", "话题", "主題"]
# Columns beside the annotators' that may well hold labels, or nothing but a few repeated words.
ASIDE = [
    *_names("note", "comment", "remark", "title", "headline", "source", "round", "origin", "reason"),
    *("lang", "language", "date", "final", "finallabel", "gold", "goldlabel", "decision", "adjudicated", "majority"),
    *("consensus", "agree", "agreement", "备注", "備註", "标题", "语言"),
]
HEADER_NAMES = frozenset(ITEM + ANNOTATOR + LABEL)
_KNOWN = HEADER_NAMES.union(TOPIC, ASIDE)


@dataclass(frozen=True)
class Layout:
    """Positions of columns. A long table has an annotator column and one of labels, a wide one several of labels."""

    item: int | None  # None: each row is an item
    annotator: int | None
    labels: list[int]
    topic: int | None = None


def find_layout(
    header: Sequence[str], columns: Sequence[Sequence[str]], *, ignore: Collection[str], declared: Collection[str]
) -> Layout:
    """`ignore` names columns to pass over, and `declared` holds the keys of words that are known to be labels."""
    keys = [column_key(name) for name in header]
    for name in ignore:
        if column_key(name) not in keys:
            raise UserError("The table has no column named “%(name)s”.", name=name)
    ignored = set(map(column_key, ignore))
    free = [index for index, key in enumerate(keys) if key not in ignored and any(columns[index])]

    def take(names: Sequence[str]) -> int | None:
        found = next((index for name in names for index in free if keys[index] == name), None)
        if found is not None:
            free.remove(found)
        return found

    topic = take(TOPIC)
    if topic is not None and not all(columns[topic]):
        topic = None
    if set(keys) & set(ANNOTATOR) and set(keys) & set(LABEL):
        annotator, label, item = take(ANNOTATOR), take(LABEL), take(ITEM)
        item = free[0] if item is None and len(free) == 1 else item
        if annotator is None or label is None or item is None:
            raise UserError("The table needs three filled columns, named item, annotator and label.")
        return Layout(item, annotator, [label], topic)

    # A table with a row for each annotator has the items as its columns.
    annotator = take(ANNOTATOR) if keys[0] in ANNOTATOR else None
    item = take(ITEM) if annotator is None else None
    used = {index: set(map(label_key, set(columns[index]))) - {""} for index in free}
    if annotator is None and item is None and free and _names_rows(free[0], used, len(columns[0])):
        item = free.pop(0)
    free = [index for index in free if keys[index] not in _KNOWN or keys[index] in ANNOTATOR + LABEL]
    labels = _label_columns(header, columns, {index: used[index] for index in free}, declared)
    if unnamed := [index for index in labels if not header[index]]:
        raise UserError("Column %(number)s holds labels but has no name in the header.", number=unnamed[0] + 1)
    corner = item if annotator is None else annotator
    if corner is None or (keys[corner] and keys[corner] not in _KNOWN):
        _check_is_header(header, {index: used[index] for index in labels})
    return Layout(item, annotator, labels, topic)


def _names_rows(first: int, used: dict[int, set[str]], rows: int) -> bool:
    """Tell a first column of item names from a first annotator's."""
    labels = set().union(*(words for index, words in used.items() if index != first))
    return 2 * len(used[first]) > rows and 2 * len(used[first] - labels) >= len(used[first])


def _label_columns(
    header: Sequence[str], columns: Sequence[Sequence[str]], used: dict[int, set[str]], declared: Collection[str]
) -> list[int]:
    """Keep the columns that share labels. Free text is passed over, and anything else is for the user to settle."""
    spread = Counter(word for words in used.values() for word in words)
    labels, strangers = [], []
    for index, words in used.items():
        filled = sum(map(bool, columns[index]))
        if any(spread[word] > 1 or word in declared for word in words):
            labels.append(index)
        elif 2 * len(words) <= filled or not any(" " in word or len(word) > 12 for word in words):
            strangers.append(index)
    if len(labels) < 2:
        raise UserError(
            "The table needs columns named item, annotator and label, or one column for each of two or more "
            "annotators. Its header is: %(header)s.",
            header=", ".join(header)[:200],
        )
    if strangers:
        raise UserError(
            "The column “%(name)s” has no label in common with the others. If it is not an annotator’s, leave it out "
            "with --ignore. If it is, list all labels with --labels.",
            name=header[strangers[0]] or f"#{strangers[0] + 1}",
        )
    return labels


def _check_is_header(header: Sequence[str], used: dict[int, set[str]]) -> None:
    words = set().union(*used.values())
    if all(label_key(header[index]) in words for index in used):
        raise UserError("The first row holds labels. Add a header above it, such as item, annotator-1, annotator-2.")
