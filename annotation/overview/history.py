from django.db.models import QuerySet

from annotation import access
from annotation.models import Event, Topic


def events(topic: Topic, *, kind: str = "", round: int | None = None, article: str = "") -> QuerySet[Event]:
    """Return a topic's history, newest first. `round` is a number within the topic, and `article` an id as shown."""
    wanted = {"kind": kind, "round__number": round, "candidate__article__uid": article}
    found = access.history(topic.project).filter(round__topic=topic, **{k: v for k, v in wanted.items() if v})
    return found.order_by("-pk")
