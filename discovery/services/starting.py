"""Start discovery's jobs. Importing this loads no numeric library."""

from typing import Any

from django.contrib.auth.models import User

from annotation.models import Project, Topic
from discovery.services.outlook import Outlook, Stage
from jobs import queueing
from jobs.errors import Conflict, UserError
from jobs.models import Job


def discovery(project: Project, *, by: User | None, foreground: bool = False, **overrides: object) -> Job:
    """`overrides` are options for this run alone; None leaves one as the project has it."""
    if not project.selection.articles().exists():
        raise UserError("This project selects no articles.")
    given = {name: value for name, value in overrides.items() if value is not None}
    key = f"discover {project.pk} {sorted(given.items())}"
    return queueing.start("discover", by=by, project_id=project.pk, key=key, foreground=foreground, overrides=given)


def next_round(
    topic: Topic, *, by: User | None, method: str | None = None, automatic: bool = False, foreground: bool = False
) -> Job:
    """Ask for one more round, whatever the target and the yield say. `method` is one of `Options.Expansion`."""
    outlook = Outlook(topic)
    shared: dict[str, Any] = {"by": by, "project_id": topic.project_id, "foreground": foreground}
    if outlook.stage == Stage.DROPPED:
        raise Conflict("This topic was dropped.")
    if outlook.stage == Stage.UNBUILT:
        return queueing.start("first_rounds", key=f"first round {topic.pk}", topic_ids=[topic.pk], **shared)
    args: dict[str, Any] = {
        "topic_id": topic.pk,
        "after": outlook.last_number,
        "method": method,
        "automatic": automatic,
    }
    return queueing.start("expand", key=f"expand {list(args.values())}", **args, **shared)


def expansion_if_due(topic: Topic) -> None:
    if Outlook(topic).goes_on_by_itself:
        next_round(topic, by=None, automatic=True)


def latest_round_job(outlook: Outlook) -> Job | None:
    """Return the job that is building a topic's next round, or that last tried to and could not."""
    jobs = Job.objects.filter(project_id=outlook.topic.project_id).order_by("-pk")
    if outlook.stage == Stage.UNBUILT:
        return next(
            (job for job in jobs.filter(kind="first_rounds") if outlook.topic.pk in job.args["topic_ids"]), None
        )
    return jobs.filter(kind="expand", args__topic_id=outlook.topic.pk, args__after=outlook.last_number).first()
