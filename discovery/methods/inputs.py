"""Read a file to cluster or evaluate: articles in any format that the import takes, or a CLUTO matrix."""

from dataclasses import dataclass, field
from pathlib import Path

from corpus.formats import Note, Record, Reject, read_articles
from discovery.methods import cluto
from discovery.methods.counts import Counts, count_texts
from jobs.errors import UserError


@dataclass(frozen=True)
class Input:
    ids: list[str]
    counts: Counts
    topics: list[list[str]]
    """The known topics of each article, for scoring only."""
    texts: list[str] | None = None
    """None for a matrix."""
    remarks: list[Reject | Note] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return not any(isinstance(remark, Reject) for remark in self.remarks)


def read_input(path: Path, *, encoding: str | None = None, lang: str | None = None) -> Input:
    if cluto.is_matrix(path):
        return _read_matrix(path, encoding)
    found = list(read_articles(path, encoding=encoding, lang=lang, keep_empty=True))
    records = [item for item in found if isinstance(item, Record)]
    remarks = [item for item in found if not isinstance(item, Record)]
    if not records:
        if remarks:
            raise UserError("No article could be read. %(cause)s", cause=remarks[0])
        raise UserError("%(path)s holds no articles.", path=path)
    texts = [f"{record.title}\n{record.text}".strip() for record in records]
    counts = count_texts(texts, [record.lang for record in records])
    return Input([record.id for record in records], counts, list(map(_topics, records)), texts, remarks)


def _read_matrix(path: Path, encoding: str | None) -> Input:
    counts = cluto.read(path, encoding)
    ids = cluto.row_names(path, ".rlabel", len(counts), encoding) or [str(row + 1) for row in range(len(counts))]
    classes = cluto.row_names(path, ".rclass", len(counts), encoding) or [""] * len(counts)
    return Input(ids, counts, [[name] if name else [] for name in classes])


def _topics(record: Record) -> list[str]:
    given = record.extra.get("topics", record.extra.get("topic"))
    return [str(topic) for topic in (given if isinstance(given, list) else [given]) if topic not in (None, "")]
