"""One of everything that a route can name."""

from uuid import uuid4

from annotation.models import Role
from annotation.services import accounts, invitations
from jobs.models import Job
from linking import services as linking
from releases.contents import Options
from releases.services import archives
from tests.support.cast import assignment_of, candidates_of, member


def values_for(cast, round, holder):
    """Return a value for every URL parameter, by its name. `holder` has the assignment and the token."""
    project = round.topic.project
    invitation, secret = invitations.invite(project, Role.ANNOTATOR, by=cast.supervisor)
    job = Job.objects.create(kind=linking.RELINK_JOB, queue="long", project_id=project.pk)
    linking.shelf().install("wiki", lambda folder: {})
    release = archives.start(project, Options(), by=cast.supervisor)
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
        "name": "wiki",
        "release_id": release.pk,
        "code": proposal.code,
    }


def body_for(round):
    """Return one request body that each judging route accepts."""
    writes = [{"id": str(uuid4()), "candidate": candidate.pk, "value": "N"} for candidate in candidates_of(round)]
    return {"writes": writes, "leave_unread": True}
