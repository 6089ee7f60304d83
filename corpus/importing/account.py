"""What happened in an import, and how far it has come."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils import timezone
from more_itertools import chunked

from corpus.formats.csv_writing import CsvWriter
from corpus.models import CHUNK_SIZE, Article, Batch, Remark
from jobs.errors import UserError
from jobs.templatetags.said import said

# The share of an import's time that storing, analysing and indexing take.
_SHARES = (0.2, 0.4, 0.4)


@dataclass(frozen=True)
class Progress:
    share: float
    seconds_left: int | None


def counts(batch: Batch) -> dict[str, int]:
    return {"imported": batch.imported, "already_present": batch.already_present, "rejected": batch.rejected}


def tally(batch: Batch) -> dict[str, Any]:
    """Count a batch's articles by language, source, type and month. An undated article's month is empty."""
    found: dict[str, Counter[str]] = {name: Counter() for name in ("languages", "sources", "types", "months")}
    copies = 0
    days = batch.articles.values_list("lang", "source", "type", "date").annotate(Count("pk"), Count("copy_of"))
    for lang, source, kind, date, articles, copied in days.order_by().iterator():
        for counter, key in zip(
            found.values(), (lang, source, kind, date.isoformat()[:7] if date else ""), strict=True
        ):
            counter[key] += articles
        copies += copied
    return {name: dict(counter) for name, counter in found.items()} | {"copies": copies}


def share_done(batch: Batch) -> float:
    parts = batch.parts.aggregate(all=Sum("size", default=0), stored=Sum("size", filter=Q(stored=True), default=0))
    chunks = batch.chunks.aggregate(
        all=Count("pk"), analysed=Count("pk", filter=Q(analysed=True)), grouped=Count("pk", filter=Q(grouped=True))
    )
    stages = (
        parts["stored"] / (parts["all"] or 1),
        *(chunks[s] / (chunks["all"] or 1) for s in ("analysed", "grouped")),
    )
    return float(sum(share * done for share, done in zip(_SHARES, stages, strict=True)))


def progress(batch: Batch) -> Progress:
    """Return the share done over all stages, and the time left at the pace since the import was last started."""
    share = share_done(batch)
    if not (batch.job and batch.job.started_at and (gained := share - batch.share_at_start) > 0.01):
        return Progress(share, None)
    return Progress(share, round((timezone.now() - batch.job.started_at).total_seconds() * (1 - share) / gained))


def renames(batch: Batch, limit: int | None = None) -> Iterator[Remark]:
    """Yield an unsaved note for each article that was kept under another id."""
    # Sorted here: asked for an order, PostgreSQL reads the whole batch in it rather than the few that are renamed.
    pks = sorted(batch.renamed().values_list("pk", flat=True))[:limit]
    for some in chunked(pks, CHUNK_SIZE):
        page = Article.objects.filter(pk__in=some).order_by("pk")
        for original, uid in page.values_list("original_id", "uid"):
            note = UserError("Another text has the id %(id)s, so this one is kept as %(uid)s.", id=original, uid=uid)
            yield Remark(is_reject=False, message=note.message)


def as_csv(batch: Batch) -> Iterator[str]:
    """Yield every reject, then every note, as the text of a CSV file."""
    text = io.StringIO()
    writer = CsvWriter(text)
    writer.writerow(["kind", "file", "line", "message"])
    for remark in chain(batch.remarks.order_by("-is_reject", "position", "pk").iterator(), renames(batch)):
        writer.writerow(
            ["rejected" if remark.is_reject else "note", remark.file, remark.line or "", said(remark.message)]
        )
        if text.tell() > 1 << 16:
            yield text.getvalue()
            text.seek(0)
            text.truncate()
    yield text.getvalue()
