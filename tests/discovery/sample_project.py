"""A project on the sample, with annotators who follow its qrels."""

from collections import Counter

import pytest

from annotation.models import Role
from annotation.services import members, projects
from corpus.importing.services import import_paths
from discovery.services import options, proposals, starting
from tests.support.cast import candidates_of, label
from tests.support.site import SAMPLE

TOPIC_OF = {line.split()[2]: line.split()[0] for line in (SAMPLE / "topics.qrels").read_text().splitlines()}


@pytest.fixture
def sample(cast):
    import_paths([SAMPLE / "data"], name="Sample")
    project = projects.create("Sample", supervisor=cast.supervisor)
    for user in (cast.first, cast.second):
        members.add(project, user, Role.ANNOTATOR)
    options.update(project, round_size=10)
    return project


@pytest.fixture
def discovered(sample, run_jobs):
    starting.discovery(sample, by=None)
    run_jobs()
    return sample


def majority(uids):
    return Counter(TOPIC_OF.get(uid) for uid in uids).most_common(1)[0][0]


def about(project, word):
    return project.proposals.filter(folded_words__contains=word).first()


def accept(project, word, run_jobs):
    acceptance = proposals.Acceptance(about(project, word).code, f"About {word}.")
    (topic,), _ = proposals.accept(project, [acceptance], list(project.members.filter(role="annotator")), by=None)
    run_jobs()
    return topic


def judge(round, cast, intended):
    values = ["Y" if TOPIC_OF.get(one.article.uid) == intended else "N" for one in candidates_of(round)]
    for user in (cast.first, cast.second):
        label(round, user, values)


def set_targets(project, clusters, expansion):
    project.cluster_target, project.expansion_target = clusters, expansion
    project.save()
