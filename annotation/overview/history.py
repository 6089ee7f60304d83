from django.db.models import QuerySet

from annotation import access
from annotation.models import Candidate, Event, Topic


def events(topic: Topic, *, kind: str = "", round: int | None = None, article: str = "") -> QuerySet[Event]:
    """Return a topic's history, newest first. `round` is a number within the topic, and `article` an id as shown."""
    wanted = {"kind": kind, "round__number": round, "candidate__article__uid": article}
    found = access.history(topic.project).filter(round__topic=topic, **{k: v for k, v in wanted.items() if v})
    # A name beside one label would tell who A and B are in the whole round.
    undecided = Candidate.objects.filter(topic=topic, status=Candidate.Status.WAITING).values("round")
    return found.exclude(kind=Event.Kind.LABEL, round__in=undecided).order_by("-pk")
