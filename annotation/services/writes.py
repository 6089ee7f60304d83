"""What labels and decisions share: a write, and its row in the history."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from annotation.models import Event
from annotation.sql import gaps, select
from corpus import bulk

LONGEST_NOTE = 1000
OVERTAKEN = "overtaken"
UNKNOWN = "unknown"


class Write(NamedTuple):
    id: UUID
    candidate: int
    value: str
    note: str = ""
    replaces: UUID | None = None
    """The version that the writer saw. A version is the id of the last write that applied."""
    seen: str | None = None
    """For a decision, the labels that the supervisor saw, as in `Candidate.votes`."""


class Outcome(NamedTuple):
    write: Write
    refusal: str
    """Why the write did not apply, or "" if it did."""
    at: datetime.datetime


def first_answers(user_id: int, writes: Sequence[Write]) -> dict[UUID, str]:
    """Return, by id, the refusal or "" that each of these writes got if it has been here before."""
    ids = [write.id.hex for write in writes]
    found = select(
        f"SELECT write_id, refusal FROM annotation_event WHERE actor_id = %s AND write_id IN ({gaps(ids)})",
        user_id,
        *ids,
    )
    return {UUID(str(write_id)): refusal for write_id, refusal in found}


def record(
    outcomes: Iterable[Outcome], kind: str, user_id: int | None, round_id: int, assignment_id: int | None
) -> None:
    columns = "kind actor_id round_id assignment_id replaces refusal candidate_id value note write_id at"
    rows = [
        (kind, user_id, round_id, assignment_id, write.replaces and write.replaces.hex, refusal, *content(write, at))
        for write, refusal, at in outcomes
    ]
    bulk.insert(Event, columns.split(), rows)


def content(write: Write, at: datetime.datetime) -> tuple[Any, ...]:
    """Return a write's candidate, value, note, id and time as either database takes them."""
    return write.candidate, write.value, write.note, write.id.hex, connection.ops.adapt_datetimefield_value(at)
