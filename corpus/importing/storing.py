"""Read a part's files and store them, a chunk to a transaction."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import orjson
from django.db import transaction
from django.db.models import F

from corpus import bulk
from corpus.formats import Note, Record, Reject
from corpus.identity import distinct_uid, text_hash
from corpus.importing import removing
from corpus.importing.planning import check_unchanged, read_part, remark
from corpus.models import CHUNK_SIZE, Article, Batch, Chunk, Part, Remark

Item = Record | Reject | Note

# Primary keys are counted from the part's own, so they do not depend on which worker is quicker.
CHUNKS_PER_PART = 200_000
_CHUNK_CHARACTERS = 1_200_000  # So that a chunk of long articles is no more work than any other.
_COLUMNS = (
    *("id", "uid", "original_id", "batch_id", "lang", "date"),
    *("source", "type", "text_hash", "extra", "title", "text"),
)


class _Holder(NamedTuple):
    """The article that has a uid."""

    pk: int
    batch_id: int
    text_hash: str


def store(part: Part, carry_on: Callable[[], None]) -> None:
    """Store what is left of a part. `carry_on` is called between chunks, and stops the work by raising."""
    if part.items_stored:
        check_unchanged(part)
    for items in _chunks(islice(read_part(part), part.items_stored, None)):
        carry_on()
        _store_chunk(part, items)
        part.items_stored += len(items)
        part.chunks_stored += 1
    Part.objects.filter(pk=part.pk).update(stored=True)


def _chunks(items: Iterator[Item]) -> Iterator[list[Item]]:
    chunk, characters = [], 0
    for item in items:
        chunk.append(item)
        characters += len(item.text) if isinstance(item, Record) else 0
        if len(chunk) == CHUNK_SIZE or characters > _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def _store_chunk(part: Part, items: list[Item]) -> None:
    chunk_id = part.pk * CHUNKS_PER_PART + part.chunks_stored
    numbered = list(enumerate(items, chunk_id * CHUNK_SIZE))
    records = {pk: item for pk, item in numbered if isinstance(item, Record)}
    hashes = {pk: text_hash(record.title, record.text) for pk, record in records.items()}
    remarks = [remark(part.batch_id, item, pk) for pk, item in numbered if not isinstance(item, Record)]

    with transaction.atomic():
        # Every import locks these rows, so ids are handed out by one transaction at a time.
        locked = Batch.objects.filter(ready=False).order_by("pk").select_for_update(no_key=True)
        unfinished = set(locked.values_list("pk", flat=True))
        unclaimed = Part.objects.filter(pk=part.pk, chunks_stored=part.chunks_stored, batch__deleting=False)
        if not unclaimed.update(chunks_stored=part.chunks_stored + 1, items_stored=part.items_stored + len(items)):
            return
        uids = _hand_out_uids(part.batch_id, records, hashes, unfinished)
        if uids:
            Chunk.objects.create(pk=chunk_id, batch_id=part.batch_id)
        bulk.insert(
            Article, _COLUMNS, [_row(pk, uid, part.batch_id, hashes[pk], records[pk]) for pk, uid in uids.items()]
        )
        Remark.objects.bulk_create(remarks)
        Batch.objects.filter(pk=part.batch_id).update(
            imported=F("imported") + len(uids),
            already_present=F("already_present") + len(records) - len(uids),
            rejected=F("rejected") + sum(remark.is_reject for remark in remarks),
        )


def _hand_out_uids(
    batch_id: int, records: dict[int, Record], hashes: dict[int, str], unfinished: set[int]
) -> dict[int, str]:
    """Return the uid of each record that is not present yet.

    Nobody can have used an article of an unfinished batch, so it gives way: to a record that comes earlier in its own
    batch, which makes the result that of a single worker, and to any record of another import, which must not depend
    on a batch that may never be finished.
    """

    def gives_way(holder: _Holder, pk: int) -> bool:
        return holder.pk > pk if holder.batch_id == batch_id else holder.batch_id in unfinished

    wanted = [uid for pk, record in records.items() for uid in (record.id, distinct_uid(record.id, hashes[pk]))]
    rows = Article.objects.filter(uid__in=wanted).values_list("uid", "pk", "batch_id", "text_hash")
    holders = {row[0]: _Holder(*row[1:]) for row in rows}
    uids, displaced, moved = {}, [], {}
    for pk, record in records.items():
        distinct = distinct_uid(record.id, hashes[pk])
        same = record.id if record.id in holders and holders[record.id].text_hash == hashes[pk] else distinct
        if same in holders:
            if not gives_way(holders[same], pk):
                continue
            displaced.append(holders.pop(same))
        if (other := holders.get(record.id)) and gives_way(other, pk):
            moved[other.pk] = distinct_uid(record.id, other.text_hash)
            holders[moved[other.pk]] = holders.pop(record.id)
        uids[pk] = distinct if record.id in holders else record.id
        holders[uids[pk]] = _Holder(pk, batch_id, hashes[pk])

    removing.remove([holder.pk for holder in displaced])
    for loser, count in Counter(holder.batch_id for holder in displaced).items():
        Batch.objects.filter(pk=loser).update(
            imported=F("imported") - count, already_present=F("already_present") + count
        )
    Article.objects.bulk_update([Article(pk=pk, uid=uid) for pk, uid in moved.items()], ["uid"])
    return uids


def _row(pk: int, uid: str, batch_id: int, text_hash: str, record: Record) -> tuple[object, ...]:
    date = record.date and record.date.isoformat()
    extra = orjson.dumps(record.extra).decode()
    return (
        pk,
        uid,
        record.id,
        batch_id,
        record.lang,
        date,
        record.source,
        record.type,
        text_hash,
        extra,
        record.title,
        record.text,
    )
