from django.db.models import QuerySet

from annotation import access
from annotation.models import Event, Topic


def events(topic: Topic, *, kind: str = "", round: int | None = None, article: str = "") -> QuerySet[Event]:
    """Return a topic's history, newest first. `round` is a number within the topic, and `article` an id as shown."""
    wanted = {"kind": kind, "round__number": round, "candidate__article__uid": article}
    found = access.history(topic.project).filter(round__topic=topic, **{k: v for k, v in wanted.items() if v})
    # Fetched apart, so that the database sorts bare events rather than rows with whole articles in them.
    return found.prefetch_related("round", "actor", "assignment__member__user", "candidate__article").order_by("-pk")
