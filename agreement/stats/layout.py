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
    *("docno", "id", "条目", "项目", "文章", "文档", "样本", "编号", "序号", "條目", "項目", "編號", "text"),
]
ANNOTATOR = [
    *_names("annotator", "coder", "rater", "worker", "judge", "assessor", "reviewer", "labeler", "labeller", "user"),
    *("observer", "person", "标注者", "标注员", "标注人", "標註者", "標註員"),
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
    *("consensus", "agree", "agreement", "confidence", "time", "seconds", "备注", "備註", "标题", "语言"),
]
HEADER_NAMES = frozenset(ITEM + ANNOTATOR + LABEL)
_OTHER = frozenset(ITEM + TOPIC + ASIDE)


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
    keys = {index: column_key(name) for index, name in enumerate(header)}
    for name in ignore:
        if column_key(name) not in keys.values():
            raise UserError("The table has no column named “%(name)s”.", name=name)
    ignored = set(map(column_key, ignore))
    keys = {index: key for index, key in keys.items() if key not in ignored}
    return _long_layout(keys, columns) or _wide_layout(header, keys, columns, declared)


def _named(names: Sequence[str], keys: dict[int, str]) -> int | None:
    return next((index for name in names for index, key in keys.items() if key == name), None)


def _topic(keys: dict[int, str], columns: Sequence[Sequence[str]]) -> int | None:
    topic = _named(TOPIC, keys)
    return topic if topic is not None and all(columns[topic]) else None


def _long_layout(keys: dict[int, str], columns: Sequence[Sequence[str]]) -> Layout | None:
    roles = [_named(names, keys) for names in (ITEM, ANNOTATOR, LABEL)]
    certain = None not in roles[1:]
    others = [index for index in keys if index not in roles and any(columns[index])]
    if roles.count(None) == 1 and len(others) == 1:
        roles[roles.index(None)] = others[0]
    item, annotator, label = roles
    if item is None or annotator is None or label is None:
        if certain:
            raise UserError("The table needs a column named item beside annotator and label.")
        return None
    if not certain and len(set(columns[item])) == len(columns[item]):
        return None  # no item is repeated, so the two other columns are annotators'
    others = [index for index in others if index not in roles]
    if {keys[annotator], keys[label]} & {keys[index] for index in others}:
        raise UserError("The table has several annotator or label columns. Give each label a row of its own.")
    return Layout(item, annotator, [label], _topic({index: keys[index] for index in others}, columns))


def _wide_layout(
    header: Sequence[str], keys: dict[int, str], columns: Sequence[Sequence[str]], declared: Collection[str]
) -> Layout:
    used = {index: set(map(label_key, set(columns[index]))) - {""} for index in keys if any(columns[index])}
    first, rows = min(used, default=0), len(columns[0])
    item = _named(ITEM, keys)
    # A table with a row for each annotator has the items as its columns.
    annotator = first if item is None and keys.get(first) in ANNOTATOR and len(used) > 2 else None
    first_names_rows = len(used) > 2 and (not keys[first] or _names_rows(first, used, rows))
    if annotator is None and first_names_rows and (item is None or (keys[item] == "text" and keys[first])):
        item = first
    not_labels = {item, annotator, first if first_names_rows else None}
    candidates = {
        index: words for index, words in used.items() if index not in not_labels and keys[index] not in _OTHER
    }

    labels = _label_columns(header, columns, candidates, declared)
    if unnamed := [index for index in labels if not header[index]]:
        raise UserError("Column %(number)s holds labels but has no name in the header.", number=unnamed[0] + 1)
    if annotator is None and (item is None or (keys[item] and keys[item] not in ITEM)):
        _check_is_header(header, {index: used[index] for index in labels})
    return Layout(item, annotator, labels, _topic(keys, columns))


def _names_rows(first: int, used: dict[int, set[str]], rows: int) -> bool:
    """Tell a first column of item names from a first annotator's."""
    labels = set().union(*(words for index, words in used.items() if index != first))
    names = used[first]
    return len(names) == rows > 3 or (2 * len(names) > rows and 2 * len(names - labels) >= len(names))


def _label_columns(
    header: Sequence[str], columns: Sequence[Sequence[str]], used: dict[int, set[str]], declared: Collection[str]
) -> list[int]:
    """Keep the columns that share labels. Free text is passed over, and anything else is for the user to settle."""
    spread = Counter(word for words in used.values() for word in sorted(words))
    vocabulary = set(declared) & set(spread) or {word for word, _ in spread.most_common(1)}
    while (grown := vocabulary.union(*(words for words in used.values() if words & vocabulary))) != vocabulary:
        vocabulary = grown
    labels = [index for index, words in used.items() if words & vocabulary]
    if len(labels) < 2:
        raise UserError(
            "The table needs columns named item, annotator and label, or one column for each of two or more "
            "annotators who use the same labels. Its header is: %(header)s.",
            header=", ".join(header)[:200],
        )
    for index, words in used.items():
        if index not in labels and not _is_free_text(words, columns[index]):
            raise UserError(
                "The column “%(name)s” has no label in common with the others. If it is not an annotator’s, leave it "
                "out with --ignore. If it is, list all labels with --labels.",
                name=header[index] or f"#{index + 1}",
            )
    return labels


def _is_free_text(words: set[str], cells: Sequence[str]) -> bool:
    return 2 * len(words) > sum(map(bool, cells)) and any(" " in word or len(word) > 12 for word in words)


def _check_is_header(header: Sequence[str], used: dict[int, set[str]]) -> None:
    words = set().union(*used.values())
    if all(label_key(header[index]) in words for index in used):
        raise UserError("The first row holds labels. Add a header above it, such as item, annotator-1, annotator-2.")
