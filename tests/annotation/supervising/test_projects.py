import pytest

from annotation.models import Project
from annotation.services import projects
from corpus.models import Article, Batch
from tests.support.cast import new_round


def settings_form(desk, project, **changes):
    """Return what a browser would send back from the settings page."""
    return {field.name: field.value() for field in desk.get("settings", project).context["form"]} | changes


def test_the_creator_supervises_the_selection(cast, admin, articles):
    admin.post("new_project", name="July", batches=[articles[0].batch_id], date_from="2004-07-10")
    project = Project.objects.get()
    assert project.selection.articles().count() == 3
    assert list(project.members.values_list("user", "role")) == [(cast.admin.pk, "supervisor")]


def test_the_form_counts_the_undated_articles_that_a_range_leaves_out(admin, articles):
    Article.objects.filter(uid__in=["T00", "T01", "T02"]).update(date=None)
    batches = [articles[0].batch_id]
    assert "6 Chinese and 6 English" in admin.get("selection_size", batches=batches).text
    dated = admin.get("selection_size", batches=batches, date_from="2004-01-01").text
    assert "4 Chinese and 5 English" in dated
    assert "leaves out 3 undated articles" in dated


def test_a_refused_project_keeps_what_was_typed(supervisor, project, articles):
    page = supervisor.post("new_project", name="Rivers", batches=[articles[0].batch_id], date_to="2004-07-09")
    assert "already a project called Rivers" in page.text
    assert 'value="2004-07-09"' in page.text


def test_an_annotator_cannot_reach_the_articles_by_creating_a_project(cast, project, articles, desk_of):
    assert desk_of(cast.first).post("new_project", name="Mine", batches=[articles[0].batch_id]).status_code == 404


def test_a_later_batch_counts_only_once_it_is_added(supervisor, project):
    batch = Batch.objects.create(name="Later")
    Article.objects.create(uid="L", batch=batch, lang="en")
    assert project.selection.articles().count() == 12
    supervisor.post("add_batches", project, batches=[batch.pk])
    assert project.selection.articles().count() == 13


def test_saving_the_settings_keeps_a_third_exact(supervisor, project):
    supervisor.post("settings", project, **settings_form(supervisor, project, guidelines="先读标题", NU="0.25"))
    project.refresh_from_db()
    assert (project.guidelines, project.distance("Y", "I"), project.distance("U", "N")) == ("先读标题", 1 / 3, 0.25)


@pytest.mark.parametrize("mistake", [{"NY": "1/0"}, {"NY": "nan"}, {"NY": "3/2"}, {"name": "Other"}, {"name": " "}])
def test_bad_settings_change_nothing(supervisor, project, mistake):
    projects.create("Other")
    form = settings_form(supervisor, project, guidelines="Typed at length", **mistake)
    page = supervisor.post("settings", project, **form)
    assert (page.status_code, Project.objects.get(name="Rivers").guidelines) == (422, "")
    assert "Typed at length" in page.text


def test_a_new_number_of_annotators_reaches_only_unassigned_rounds(supervisor, project, topic, first_round, articles):
    new_round(topic, articles[6:], users=[])
    supervisor.post("settings", project, **settings_form(supervisor, project, annotators_per_round=3))
    assert [round.seats for round in topic.rounds.all()] == [2, 3]
