"""Who may see what. Every page and API route starts from a queryset of this module.

Pass one to `get_object_or_404`, and a hidden row answers as a missing one does.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, TypeAlias

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.models import Assignment, Candidate, Decision, Event, Label, Member, Project, Role, Round, Tally, Topic
from annotation.sql import gaps, select
from corpus.models import Article
from jobs.models import Job

if TYPE_CHECKING:
    from django.contrib.auth.base_user import AbstractBaseUser

Visitor: TypeAlias = "AbstractBaseUser | AnonymousUser"


def is_admin(user: Visitor) -> bool:
    return isinstance(user, User) and user.is_superuser


def require_admin(user: Visitor) -> None:
    if not is_admin(user):
        raise Http404


def may_give_passwords(user: Visitor) -> bool:
    """An admin who annotates or once annotated may not: they could sign in as a partner, a supervisor or an admin."""
    return is_admin(user) and not _memberships(user, Role.ANNOTATOR).exists()


def _id(user: Visitor) -> int:
    return user.pk or 0  # A signed-out visitor matches no row, not the rows that have no user.


def _memberships(user: Visitor, role: Role) -> QuerySet[Member]:
    return Member.objects.filter(user=_id(user), role=role)


# Supervisors


def supervised_projects(user: Visitor) -> QuerySet[Project]:
    """An admin supervises every project, except those that they annotate or once annotated."""
    if is_admin(user):
        return Project.objects.filter(draft_of=None).exclude(
            pk__in=_memberships(user, Role.ANNOTATOR).values("project")
        )
    return Project.objects.filter(pk__in=_memberships(user, Role.SUPERVISOR).filter(active=True).values("project"))


def supervised_project(user: Visitor, project_id: int) -> Project:
    return get_object_or_404(supervised_projects(user), pk=project_id)


def may_create_projects(user: Visitor) -> bool:
    """Whoever creates a project can select any article, so an annotator may not."""
    return is_admin(user) or supervised_projects(user).exists()


def require_project_creator(user: Visitor) -> None:
    if not may_create_projects(user):
        raise Http404


def supervised_topics(user: Visitor) -> QuerySet[Topic]:
    return Topic.objects.filter(project__in=supervised_projects(user))


def supervised_rounds(user: Visitor) -> QuerySet[Round]:
    return Round.objects.filter(topic__project__in=supervised_projects(user))


def supervised_assignments(user: Visitor) -> QuerySet[Assignment]:
    return Assignment.objects.filter(round__topic__project__in=supervised_projects(user))


def readable_articles(user: Visitor, project: Project | None = None) -> QuerySet[Article]:
    """An admin reads any article, and a supervisor the selection of their project. Annotators read candidates."""
    if is_admin(user):
        return Article.objects.all()
    projects = supervised_projects(user).filter(pk=project.pk) if project else supervised_projects(user)
    articles = Article.objects.none()
    for supervised in projects:
        articles |= supervised.selection.articles()
    return articles


def jobs_for(user: Visitor) -> QuerySet[Job]:
    visible = Q(project_id__in=supervised_projects(user).values("pk"))
    if is_admin(user):
        visible |= Q(project_id=None)
    return Job.objects.filter(visible, parent=None)


# What the supervisors of a project may see. Get the project from `supervised_project`, or be a command.


def reviewable_rounds(project: Project) -> QuerySet[Round]:
    return Round.objects.filter(topic__project=project, topic__dropped=False, reviewable=True)


def reviewable_candidates(project: Project) -> QuerySet[Candidate]:
    return Candidate.objects.filter(round__in=reviewable_rounds(project))


def tallies(project: Project) -> QuerySet[Tally]:
    """Return the counts of candidates in reviewable rounds, those of dropped topics included."""
    return Tally.unblinded.filter(round__topic__project=project)


def final_candidates(project: Project) -> QuerySet[Candidate]:
    return reviewable_candidates(project).exclude(final="")


def reviewable_assignments(project: Project) -> QuerySet[Assignment]:
    return Assignment.objects.filter(round__in=reviewable_rounds(project), state=Assignment.State.SUBMITTED)


def reviewable_labels_on(project: Project, candidate_ids: Collection[int]) -> QuerySet[Label]:
    # Adding 0 hides an index, in which SQLite would look up every pair of an assignment and a candidate.
    labels = Label.unblinded.filter(candidate__in=candidate_ids).alias(seat=F("assignment") + 0)
    return labels.filter(seat__in=reviewable_assignments(project).values("pk"))


def reviewable_decisions(project: Project) -> QuerySet[Decision]:
    # Likewise, or SQLite would start from all the project's candidates.
    decisions = Decision.unblinded.alias(in_round=F("candidate__round") + 0)
    return decisions.filter(in_round__in=reviewable_rounds(project).values("pk"))


def history(project: Project) -> QuerySet[Event]:
    """Return who did what, with labels and decisions only while their round is reviewable."""
    judgments = Q(kind__in=[Event.Kind.LABEL, Event.Kind.DECISION])
    return Event.unblinded.filter(~judgments | Q(round__reviewable=True), round__topic__project=project)


def reading_log() -> QuerySet[Label, dict[str, object]]:
    """Return when each label was given but not what it is, in open rounds too. Filter it by a project's assignments."""
    labels = Label.unblinded.exclude(value="")
    return labels.values("assignment", "saved_at")  # type: ignore[return-value]


# Annotators


def annotated_projects(user: Visitor) -> QuerySet[Project]:
    return Project.objects.filter(pk__in=_memberships(user, Role.ANNOTATOR).filter(active=True).values("project"))


def seats_ever_held(user: Visitor, candidate_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Return, by candidate, the assignment and round to which a user may send writes. Read nothing from these.

    A write that comes too late is refused, but kept. Of two assignments to one round, the later takes it.
    """
    statement = f"""
        SELECT candidate.id, seat.id, seat.round_id FROM annotation_candidate candidate
        JOIN annotation_assignment seat ON seat.round_id = candidate.round_id
        JOIN annotation_member member ON member.id = seat.member_id
        WHERE member.user_id = %s AND candidate.id IN ({gaps(candidate_ids)})
    """
    found = sorted(select(statement, _id(user), *candidate_ids))
    return {candidate: (assignment, round_id) for candidate, assignment, round_id in found}


def own_assignments(user: Visitor) -> QuerySet[Assignment]:
    held = Assignment.objects.filter(member__user=_id(user), member__active=True, round__topic__dropped=False)
    return held.exclude(state=Assignment.State.WITHDRAWN)


def own_candidates(assignment: Assignment) -> QuerySet[Candidate]:
    """Return an assignment's candidates in their order. Show none of the fields that the model marks as hidden."""
    return Candidate.objects.filter(round=assignment.round_id).order_by("position")


def own_labels(user: Visitor) -> QuerySet[Label]:
    return Label.unblinded.filter(assignment__member__user=_id(user))


def own_writes(user: Visitor) -> QuerySet[Event]:
    return Event.unblinded.filter(actor=_id(user), kind=Event.Kind.LABEL)
