"""A fixed cast and a small project, with shortcuts that go through the real services."""

import datetime
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.test import Client

from annotation import access
from annotation.models import Candidate, Decision, Role
from annotation.services import assignments, decisions, labelling, members, projects, rounds, topics
from corpus.models import Article, Batch

PASSWORD = "correct horse battery"


@pytest.fixture
def cast(db):
    """`admin` and `outsider` are in no project; `first`, `second` and `third` annotate."""
    names = {"first": "annotator-1", "second": "annotator-2", "third": "annotator-3"}
    names |= {name: name for name in ("admin", "supervisor", "outsider")}
    return SimpleNamespace(
        **{
            part: User.objects.create_user(name, password=PASSWORD, is_superuser=part == "admin")
            for part, name in names.items()
        }
    )


@pytest.fixture
def articles(db):
    """Twelve articles, Chinese and English by turns. They are not in the search index."""
    batch = Batch.objects.create(name="Twelve articles")
    texts = [
        ("zh", "河流污染报告{}", "河流水质变差，第{}家工厂被罚款。"),
        ("en", "River report {}", "Factory {} polluted the river."),
    ]
    return Article.objects.bulk_create(
        Article(
            uid=f"T{n:02}",
            original_id=f"T{n:02}",
            batch=batch,
            lang=texts[n % 2][0],
            title=texts[n % 2][1].format(n),
            text=texts[n % 2][2].format(n),
            date=datetime.date(2004, 7, n + 1),
            source="TEST",
            type="story",
        )
        for n in range(12)
    )


@pytest.fixture
def project(cast, articles):
    project = projects.create("Rivers", supervisor=cast.supervisor)
    for user in (cast.first, cast.second, cast.third):
        members.add(project, user, Role.ANNOTATOR)
    return project


@pytest.fixture
def topic(project):
    return topics.create(
        project,
        scope="Pollution of rivers.",
        name_zh="河流污染",
        name_en="River pollution",
        keywords_zh=["河流", "污染"],
        keywords_en=["river", "pollution"],
    )


@pytest.fixture
def first_round(cast, topic, articles):
    """Six candidates, open for `first` and `second`."""
    return new_round(topic, articles[:6], [cast.first, cast.second])


def signed_in(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def member(project, user):
    return project.members.get(user=user)


def new_round(topic, articles, users=None, kind="first", origin="cluster"):
    annotators = users and [member(topic.project, user) for user in users]
    return rounds.create(topic, [rounds.Pick(a.pk, origin, 0.5) for a in articles], kind=kind, annotators=annotators)


def assignment_of(round, user):
    return round.assignments.exclude(state="withdrawn").get(member__user=user)


def candidates_of(round):
    """Return a round's candidates in the order of their articles, which is the same in every run."""
    return list(round.candidates.order_by("article"))


def label(round, user, values, submit=True, note=""):
    """Give one label a candidate, in the order of `candidates_of`; a dot leaves one as it is."""
    assignment = assignment_of(round, user)
    versions = dict(access.own_labels(user).filter(assignment=assignment).values_list("candidate", "version"))
    writes = [
        labelling.Write(uuid4(), candidate.pk, value, note, versions.get(candidate.pk))
        for candidate, value in zip(candidates_of(round), values, strict=True)
        if value != "."
    ]
    labelling.save(assignment, writes)
    if submit:
        assignments.submit(assignment)
    round.refresh_from_db()
    return assignment


def decide(candidate, value, user):
    version = Decision.unblinded.filter(candidate=candidate).values_list("version", flat=True).first()
    return decisions.save(
        candidate.topic.project, [labelling.Write(uuid4(), candidate.pk, value, "", version)], by=user
    )[0]


def reviewable_labels(project):
    candidates = Candidate.objects.filter(topic__project=project).values_list("pk", flat=True)
    return access.reviewable_labels_on(project, list(candidates))
