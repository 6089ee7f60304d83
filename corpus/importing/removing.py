"""Remove articles, and keep the groups of copies and the index true."""

from collections.abc import Sequence
from itertools import groupby

from django.db import models, transaction
from django.db.models import F

from corpus.analysis import in_chunk
from corpus.models import CHUNK_SIZE, Article, Batch, Chunk


def remove(pks: Sequence[int]) -> None:
    """Delete up to a chunk's worth of articles. Where one was the first of a group, the next takes its place."""
    if not pks:
        return
    left = list(Article.objects.filter(copy_of__in=pks).exclude(pk__in=pks).values_list("copy_of", "pk"))
    for first, copies in groupby(sorted(left), lambda pair: pair[0]):
        _, heir = next(copies)
        Article.objects.filter(pk=heir).update(copy_of=None)
        Article.objects.filter(copy_of=first).update(copy_of=heir)
    Article.objects.filter(pk__in=pks).only("pk").delete()
    changed = {pk // CHUNK_SIZE for pk in (*pks, *(pk for _, pk in left))}
    Chunk.objects.filter(pk__in=changed).update(revision=F("revision") + 1)


@transaction.atomic
def remove_chunk(chunk_id: int) -> None:
    remove(list(Article.objects.filter(in_chunk(chunk_id)).values_list("pk", flat=True)))
    Chunk.objects.filter(pk=chunk_id).delete()


def is_used(batch: Batch) -> bool:
    """Return whether a row of any app, such as a round's candidate, protects the batch or one of its articles."""
    for model, path in ((Batch, ""), (Article, "__batch")):
        for relation in model._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ForeignObjectRel) and relation.on_delete is models.PROTECT:
                users = relation.field.model._base_manager.filter(**{relation.field.name + path: batch})
                if users.exists():
                    return True
    return False
