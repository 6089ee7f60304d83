import pytest

from annotation import access
from annotation.forms.fields import split_keywords
from annotation.models import Topic
from annotation.services import assignments, picking, topics
from corpus.models import Article, Batch
from corpus.search import indexer
from jobs.errors import UserError
from tests.support.cast import candidates_of, decide, label, new_round


@pytest.fixture
def indexed(articles):
    indexer.rebuild()


@pytest.mark.once
@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        ("污染 水质　环保", ["污染", "水质", "环保"]),
        ("污染、水质，环保；SARS 病毒", ["污染", "水质", "环保", "SARS", "病毒"]),
        (" acid  rain, EPA;; EPA ,", ["acid rain", "EPA"]),
    ],
)
def test_keywords_are_split_as_people_type_them(typed, keywords):
    assert split_keywords(typed) == keywords


def test_a_hand_made_topic_gets_a_round_in_both_languages(supervisor, project, indexed, run_jobs):
    supervisor.post("new_topic", project, scope="Rivers.", keywords_zh="河流", keywords_en="rivers", size=8)
    run_jobs()
    found = Topic.objects.get().rounds.get().candidates.values_list("lang", "origin")
    assert sorted(found) == [("en", "keywords")] * 4 + [("zh", "keywords")] * 4


def test_a_topic_that_needs_keywords_is_not_half_made(supervisor, project):
    assert "Give the topic keywords" in supervisor.post("new_topic", project, scope="Rivers.", size=8).text
    assert not Topic.objects.exists()


def test_keywords_that_find_nothing_are_reported_on_the_topic(supervisor, project, indexed, run_jobs):
    page = supervisor.post("new_topic", project, scope="Comets.", keywords_en="comet", size=8).url
    run_jobs()
    assert "The keywords find no article" in supervisor.client.get(page).text


def test_a_pilot_reaches_past_the_best_hits(supervisor, project, topic, indexed, run_jobs):
    best = {pick.article_id for pick in picking.keyword_picks(topic, 4, pilot=False)}
    supervisor.post("keyword_round", project, topic, size=4, pilot="on")
    run_jobs()
    pilot = topic.rounds.get()
    assert (pilot.kind, pilot.size) == ("pilot", 4)
    assert len(best & {candidate.article_id for candidate in candidates_of(pilot)}) == 2


def test_a_keyword_round_repeats_no_article(supervisor, project, topic, first_round, indexed, run_jobs):
    supervisor.post("keyword_round", project, topic, size=100)
    run_jobs()
    assert [round.size for round in topic.rounds.all()] == [6, 6]


def test_articles_outside_the_selection_cannot_be_added(topic):
    outside = Article.objects.create(uid="X", batch=Batch.objects.create(name="Other"), lang="en")
    with pytest.raises(UserError, match="not in the project's selection"):
        picking.from_articles(topic, [outside.pk], by=None)


def test_only_unassigned_rounds_take_a_new_scope(supervisor, project, topic, first_round, articles):
    new_round(topic, articles[6:], users=[])
    supervisor.post("edit_topic", project, topic, scope="Pollution of fresh water.", keywords_en="lake, acid rain")
    assert [round.scope for round in topic.rounds.all()] == ["Pollution of rivers.", "Pollution of fresh water."]
    assert Topic.objects.get().keywords == ["lake", "acid rain"]


def test_a_suggestion_shows_only_when_all_have_submitted(cast, supervisor, project, topic, first_round):
    assignments.submit(label(first_round, cast.first, "YYYYYY", submit=False), {"name_en": "Dirty rivers"})
    assert "Dirty rivers" not in supervisor.get("edit_topic", project, topic).text
    label(first_round, cast.second, "YYYYYY")
    assert "Dirty rivers" in supervisor.get("edit_topic", project, topic).text


def test_a_dropped_topic_is_hidden_until_restored(cast, supervisor, project, topic, first_round):
    supervisor.post("drop_topic", project, topic)
    assert not access.own_assignments(cast.first).exists()
    assert supervisor.post("keyword_round", project, topic, size=4).status_code == 409
    supervisor.post("restore_topic", project, topic)
    assert access.own_assignments(cast.first).exists()


def test_the_list_filters_by_either_script_stage_and_reader(supervisor, project, topic, first_round):
    other = topics.create(project, scope="Typhoons.", name_zh="台风")

    def listed(**query):
        return [row.topic for row in supervisor.get("topics", project, **query).context["page"]]

    assert listed() == [topic, other]
    assert listed(q="台風") == listed(stage="empty") == [other]
    assert listed(q="RIVER") == listed(annotator="annotator-1") == [topic]


def test_browsing_shows_final_labels_with_keywords_marked(cast, supervisor, project, topic, first_round):
    label(first_round, cast.first, "YYYYNN")
    label(first_round, cast.second, "YYNNNN")
    decide(candidates_of(first_round)[3], "Y", cast.supervisor)
    page = supervisor.get("browse", project, topic)
    shown = [[article.uid for article, _, _ in column["articles"]] for column in page.context["columns"]]
    assert shown == [["T00"], ["T01", "T03"]]
    assert "<mark>河流</mark>" in page.text


def test_the_history_holds_labels_back_until_the_round_is_decided(cast, supervisor, project, topic, first_round):
    label(first_round, cast.first, "YYYYYY", note="<b>close call</b>")
    assert "close call" not in supervisor.get("history", project, topic).text
    label(first_round, cast.second, "NNNNNN")
    for candidate in candidates_of(first_round):
        assert "close call" not in supervisor.get("history", project, topic).text
        decide(candidate, "I", cast.supervisor)
    page = supervisor.get("history", project, topic, article="T02")
    assert [event.value for event in page.context["page"]] == ["I", "N", "Y"]
    assert "&lt;b&gt;close call" in page.text
