"""Find the refused writes that their author has still to look at."""

import datetime
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypedDict
from uuid import UUID

from annotation.models import Event


class Stored(NamedTuple):
    value: str
    note: str
    version: UUID
    saved_at: datetime.datetime


class Refusal(TypedDict):
    candidate: int
    value: str
    note: str
    reason: str
    met: UUID | None
    """The version that is stored instead."""


def unsettled(refused: Iterable[Event], stored: Mapping[int, Stored]) -> list[Refusal]:
    """Return each candidate's last refused write, unless a later one applied or what is stored says the same."""
    last = {event.candidate_id: event for event in sorted(refused, key=lambda event: event.pk) if event.candidate_id}
    found = []
    for candidate, event in last.items():
        state = stored.get(candidate)
        settled = state is not None and state.saved_at > event.at
        if not settled and (event.value, event.note) != (state[:2] if state else ("", "")):
            met = state.version if state else None
            found.append(
                Refusal(candidate=candidate, value=event.value, note=event.note, reason=event.refusal, met=met)
            )
    return found
