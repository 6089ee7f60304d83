import datetime

import pytest
from django.utils import timezone

from annotation.models import Label
from annotation.overview import people
from annotation.services import accounts, picking, projects
from tests.support.cast import candidates_of, decide, label, new_round


def test_a_topic_passes_through_the_stages(cast, supervisor, project, topic, articles):
    def stage():
        return supervisor.get("dashboard", project).context["page"][0].stage

    projects.update(project, cluster_target=2, expansion_target=1)
    assert stage() == "empty"
    first = new_round(topic, articles[:4])
    assert stage() == "unassigned"
    supervisor.post(
        "assign", project, rounds=[first.pk], annotators=[m.pk for m in project.members.order_by("pk")[1:3]]
    )
    label(first, cast.first, "YYYY")
    assert stage() == "labelling"
    label(first, cast.second, "YYYN")
    assert stage() == "deciding"
    decide(candidates_of(first)[3], "N", cast.supervisor)
    assert stage() == "short"
    second = new_round(topic, articles[4:8], kind="expansion", origin="feedback")
    label(second, cast.first, "YYNY")
    label(second, cast.second, "YYNY")
    assert stage() == "finished"


def test_figure_3_draws_the_related_articles_to_scale(cast, supervisor, project, first_round):
    label(first_round, cast.first, "YYYNYY")
    label(first_round, cast.second, "YYYNYU")
    context = supervisor.get("dashboard", project).context
    assert (context["related"], context["waiting"]) == ({"zh": 3, "en": 1}, 1)
    assert [(bar.lang, bar.height) for bar in context["chart"].columns[0].bars] == [("zh", "180.0"), ("en", "60.0")]


def test_each_annotator_has_a_load_and_a_pace(cast, project, first_round):
    label(first_round, cast.first, "YNYNY.", submit=False)
    now = timezone.now()
    seconds_ago = [0, 20, 40, 60, 8 * 24 * 3600]
    for pk, seconds in zip(Label.unblinded.values_list("pk", flat=True), seconds_ago, strict=True):
        Label.unblinded.filter(pk=pk).update(saved_at=now - datetime.timedelta(seconds=seconds))
    loads = [(w.open_rounds, w.unread, w.last_week, w.per_hour) for w in people.workloads(project)]
    assert loads == [(1, 1, 4, 180), (1, 6, 0, None), (0, 0, 0, None)]


@pytest.mark.once
def test_labels_given_all_at_once_make_no_pace():
    assert people.per_hour([timezone.now()] * 50) is None


def test_a_round_held_by_a_deactivated_account_is_pointed_out(cast, supervisor, project, first_round):
    accounts.set_active(cast.first, False, by=cast.admin)
    assert "Hand over the rounds of annotator-1" in supervisor.get("dashboard", project).text


def test_a_job_that_no_worker_takes_is_pointed_out(supervisor, project, topic):
    picking.from_keywords(topic, 10, by=None)
    assert "No worker is running" in supervisor.get("dashboard", project).text


def test_a_new_project_shows_the_first_steps(supervisor, project):
    assert "Discover topics" in supervisor.get("dashboard", project).text
