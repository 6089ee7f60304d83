"""One of everything that a route can name."""

from uuid import uuid4

from django.conf import settings

from annotation.models import Role
from annotation.services import accounts, invitations
from jobs.models import Job
from linking import services as linking
from tests.support.cast import assignment_of, candidates_of, member

NAME = "sample"
"""Of a link index, and of an evaluation's file."""


def values_for(cast, round, holder):
    """Return a value for every URL parameter, by its name. `holder` has the assignment and the token."""
    project = round.topic.project
    invitation, secret = invitations.invite(project, Role.ANNOTATOR, by=cast.supervisor)
    job = _finished_evaluation(project)
    linking.shelf().install(
        NAME, lambda folder: {"built": "", "pages": {}, "title_pairs": {}, "links": 0, "mentions": 0}
    )
    release = project.releases.create(number=1, options={})
    survey = project.surveys.create(job_id=job.pk, seed=0, encoder=False, stories=6, sampled=6)
    proposal = survey.proposals.create(project=project, code="abc123", size=6)
    article = candidates_of(round)[0].article
    return {
        "project_id": project.pk,
        "topic_id": round.topic_id,
        "round_id": round.pk,
        "assignment_id": assignment_of(round, holder).pk,
        "member_id": member(project, cast.third).pk,
        "user_id": cast.third.pk,
        "token_id": accounts.issue_token(holder, "script")[0].pk,
        "invitation_id": invitation.pk,
        "secret": secret,
        "job_id": job.pk,
        "article_id": article.pk,
        "batch_id": article.batch_id,
        "name": NAME,
        "release_id": release.pk,
        "code": proposal.code,
    }


def _finished_evaluation(project):
    folder = settings.CLTC_HOME / "evaluations" / "token"
    folder.mkdir(parents=True)
    (folder / NAME).write_text("scores")
    outcome = {"state": "done", "args": {"token": folder.name}, "result": {"results": []}}
    return Job.objects.create(kind="evaluate", project_id=project.pk, **outcome)


def body_for(round):
    """Return one request body that each judging route accepts."""
    writes = [{"id": str(uuid4()), "candidate": candidate.pk, "value": "N"} for candidate in candidates_of(round)]
    return {"writes": writes, "leave_unread": True}
