import pytest

from annotation.models import Candidate
from annotation.services import assignments, rounds, topics
from corpus.models import Article
from discovery.services import options, starting
from discovery.services.outlook import Outlook
from jobs import running
from jobs.models import Job
from tests.discovery.sample_project import TOPIC_OF, accept, discovered, judge, sample, set_targets  # noqa: F401
from tests.support.cast import assignment_of, decide, label, new_round, signed_in

# ruff: noqa: F811


def written_for(topic, lang):
    return list(Article.objects.filter(uid__in=[uid for uid in TOPIC_OF if TOPIC_OF[uid] == topic], lang=lang))


def test_rounds_follow_by_themselves_until_the_yield_dries_up(discovered, cast, run_jobs):
    set_targets(discovered, 2, 200)
    topic = accept(discovered, "satellite", run_jobs)
    while waiting := topic.rounds.filter(reviewable=False).first():
        judge(waiting, cast, "satellite")
        run_jobs()

    first, second, *_, last = topic.rounds.all()
    assert (first.kind, first.size, second.kind, second.size) == ("first", 8, "expansion", 10)
    found = Candidate.objects.filter(topic=topic, final="Y")
    assert found.filter(lang="zh").count() == found.filter(lang="en").count() == 10
    assert not last.candidates.filter(final="Y").exists()
    assert Outlook(topic).stage == "dry"
    clustered = {pk for cluster in topic.proposal.sides.values() for pk in cluster.article_ids}
    searched = set(second.candidates.filter(origin="keywords").values_list("article", flat=True))
    assert searched and searched.isdisjoint(clustered)


@pytest.mark.parametrize(("known", "sought"), [("en", "zh"), ("zh", "en")])
def test_labels_in_one_language_find_the_other_without_discovery_or_keywords(sample, cast, run_jobs, known, sought):
    topic = topics.create(sample, scope="Bird flu.")
    judge(new_round(topic, written_for("bird-flu", known)[:4], [cast.first, cast.second]), cast, "bird-flu")
    run_jobs()

    offered = topic.rounds.get(number=2).candidates.filter(lang=sought)
    assert [(TOPIC_OF.get(one.article.uid), one.origin) for one in offered] == [("bird-flu", "feedback")] * 5


def test_keywords_in_one_language_search_both_and_a_fixed_share_stays_theirs(sample, cast, run_jobs):
    topic = topics.create(sample, scope="Typhoons.", keywords_en=["typhoon"])
    options.update(sample, keyword_percent=40)
    starting.next_round(topic, by=None)
    run_jobs()
    first = topic.rounds.get()
    assert {(one.lang, one.origin, TOPIC_OF[one.article.uid]) for one in first.candidates.all()} == {
        ("zh", "keywords", "typhoon"),
        ("en", "keywords", "typhoon"),
    }
    for user in (cast.first, cast.second):
        assignments.assign(first, sample.members.get(user=user), by=None)
    judge(first, cast, "typhoon")
    run_jobs()
    origins = list(topic.rounds.get(number=2).candidates.values_list("origin", flat=True))
    assert (origins.count("keywords"), origins.count("feedback")) == (4, 6)


def test_the_papers_method_is_one_round_of_all_keyword_hits(sample, cast, run_jobs):
    options.update(sample, expansion="keywords")
    topic = topics.create(sample, scope="Tombs.", keywords_zh=["古墓", "墓葬"], keywords_en=["tomb"])
    judge(new_round(topic, written_for("ancient-tombs", "en")[:1], [cast.first, cast.second]), cast, "ancient-tombs")
    run_jobs()
    second = topic.rounds.get(number=2)
    assert (second.size, set(second.candidates.values_list("origin", flat=True))) == (19, {"keywords"})
    judge(second, cast, "ancient-tombs")
    run_jobs()
    assert (topic.rounds.count(), Outlook(topic).stage) == (2, "searched")


def test_a_round_is_added_once_however_often_it_is_asked_for_or_delivered(sample, run_jobs):
    topic = topics.create(sample, scope="Football.", keywords_en=["football", "match"])
    job = starting.next_round(topic, by=None)
    twin = starting.next_round(topic, by=None, method="feedback")
    assert starting.next_round(topic, by=None) == job
    run_jobs()
    Job.objects.filter(pk=job.pk).update(state="queued")
    running.execute(job.pk)
    twin.refresh_from_db()
    assert (topic.rounds.count(), twin.result) == (1, {"outcome": "overtaken"})


def test_each_candidate_gets_an_article_on_its_own_subject_in_the_other_language(sample):
    subjects = ["railway", "football", "interest-rates", "typhoon"]
    picked = [article for subject in subjects for lang in ("zh", "en") for article in written_for(subject, lang)[:2]]
    for candidate in new_round(topics.create(sample, scope="Anything."), picked).candidates.all():
        similar = Article.objects.get(pk=candidate.similar_id)
        assert (similar.lang != candidate.lang, TOPIC_OF[similar.uid]) == (True, TOPIC_OF[candidate.article.uid])


def test_the_page_says_when_nothing_is_found_or_there_is_nothing_to_search_for(sample, cast, run_jobs):
    client = signed_in(cast.supervisor)
    for keywords, expected in ((["zeppelin"], "found no new article"), ([], "has no keywords to search for")):
        topic = topics.create(sample, scope="Airships.", keywords_en=keywords)
        url = f"/projects/{sample.pk}/topics/{topic.pk}/expansion/"
        client.post(url)
        run_jobs()
        assert expected in client.get(url).text


def expansions():
    return Job.objects.filter(kind="expand").count()


def test_the_next_round_waits_for_every_annotator_but_not_for_decisions(first_round, cast):
    label(first_round, cast.first, "YYYYNN")
    assert (expansions(), Outlook(first_round.topic).yield_of()) == (0, (0, 0))
    label(first_round, cast.second, "YYNUN.")
    assert (expansions(), Outlook(first_round.topic).yield_of()) == (1, (5, 2))
    decide(first_round.candidates.filter(votes="NY").get(), "Y", cast.supervisor)
    assert Outlook(first_round.topic).yield_of() == (5, 3)


def test_a_round_that_is_reopened_in_time_calls_the_next_one_off(first_round, cast, run_jobs):
    for user in (cast.first, cast.second):
        label(first_round, user, "YYYYNN")
    assignments.reopen(assignment_of(first_round, cast.first), by=None)
    run_jobs()
    assert Job.objects.get(kind="expand").result == {"outcome": "overtaken"}


@pytest.mark.parametrize("reason", ["switched off", "pilot", "target met", "nothing read"])
def test_no_round_starts_by_itself(topic, articles, cast, reason):
    options.update(topic.project, automatic=reason != "switched off")
    set_targets(topic.project, 3, 0 if reason == "target met" else 5)
    kind = {"pilot": "pilot", "nothing read": "expansion"}.get(reason, "first")
    round = new_round(topic, articles[:6], [cast.first, cast.second], kind=kind)
    for user in (cast.first, cast.second):
        label(round, user, "......" if reason == "nothing read" else "YYYYYY")
    assert round.reviewable and not expansions()


def test_imported_labels_start_nothing(topic, articles):
    rounds.create_imported(topic, [(Candidate(article=articles[0], lang="zh", origin="imported"), "Y")])
    assert not expansions()


def test_a_rich_cluster_does_not_stand_in_for_expansion(first_round, cast):
    set_targets(first_round.topic.project, 2, 4)
    for user in (cast.first, cast.second):
        label(first_round, user, "YYYNYN")  # Three Chinese articles, one more than wanted, and one English.
    assert Outlook(first_round.topic).wanted == {"zh": 4, "en": 5}
