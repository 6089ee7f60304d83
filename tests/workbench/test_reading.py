"""What the workbench shows of a round."""

import pytest

from annotation.models import Candidate
from annotation.services import assignments, topics
from corpus.models import Article
from tests.support.cast import assignment_of, candidates_of, label, new_round, signed_in


@pytest.fixture
def ask(cast, first_round):
    client, seat = signed_in(cast.first), assignment_of(first_round, cast.first)
    return lambda what, **query: client.get(f"/api/my/assignments/{seat.pk}/{what}/", query).json()


def reword(candidate, **fields):
    Article.objects.filter(pk=candidate.article_id).update(**fields)


def test_rows_mark_keywords_in_either_script_and_any_inflection(ask, first_round):
    chinese, english, untitled, *_ = candidates_of(first_round)
    reword(chinese, title="𠮷河流汙染")
    reword(english, title="Polluted RIVERS")
    reword(untitled, title="", text="无题的河流\n第二段")
    rows = {row["id"]: row for row in ask("candidates")["candidates"]}
    assert rows[chinese.pk]["marks"] == [[1, 3], [3, 5]]
    assert rows[english.pk]["marks"] == [[0, 8], [9, 15]]
    assert [rows[untitled.pk][field] for field in ("title", "marks", "date")] == ["无题的河流", [[3, 5]], "2004-07-03"]


def test_a_phrase_is_not_marked_across_two_titles(ask, topic, first_round):
    topic.keywords_en = ["acid rain"]
    topic.save()
    Article.objects.update(title="Rain turns acid")
    assert [row["marks"] for row in ask("candidates")["candidates"]] == [[]] * 6


def test_rows_name_copies_and_the_similar_candidate(ask, first_round):
    one, other, *_ = candidates_of(first_round)
    Candidate.objects.filter(pk=one.pk).update(copies=[71, 72], similar_id=other.article_id)
    row = next(row for row in ask("candidates")["candidates"] if row["id"] == one.pk)
    assert (row["copies"], row["similar"]) == (2, other.pk)


def test_only_the_texts_of_ones_own_round_can_be_read(ask, cast, topic, articles, first_round):
    own = candidates_of(first_round)[1]
    others = candidates_of(new_round(topic, articles[6:8], [cast.second, cast.third]))[0]
    [text] = ask("texts", candidates=f"{own.pk},{others.pk}")["texts"]
    assert (text["text"], text["marks"]["text"]) == ("Factory 1 polluted the river.", [[10, 18], [23, 28]])


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("工廠", [0, 2, 4]),
        ("factories 3", [3]),
        ('"river factory"', []),
        ('"the river"', [1, 3, 5]),
        ("T04", [4]),
        ("T07", []),
        ("%", []),
    ],
)
def test_search_finds_articles_of_the_round_that_have_every_word(ask, first_round, query, found):
    candidates = candidates_of(first_round)
    assert set(map(int, ask("search", q=query)["hits"])) == {candidates[index].pk for index in found}


def test_glosses_follow_words_not_the_longest_match(cast):
    words = signed_in(cast.first).get("/api/glosses/", {"text": "EPA研究生命和環境"}).json()["words"]
    assert [(word["word"], word["start"]) for word in words] == [("研究", 3), ("生命", 5), ("和", 7), ("環境", 8)]
    assert words[-1]["readings"][0]["pinyin"] == "huán jìng"
    assert "environment" in words[-1]["readings"][0]["glosses"]


def test_the_workbench_opens_where_the_annotator_left_off(cast, project, articles, first_round):
    def opens():
        return signed_in(cast.first).get(f"/projects/{project.pk}/workbench/")

    later = new_round(topics.create(project, scope="Factories."), articles[6:8], [cast.first, cast.second])
    first_seat, later_seat = (assignment_of(round, cast.first) for round in (first_round, later))
    assert opens().url == f"/workbench/{first_seat.pk}/"
    label(later, cast.first, "Y.", submit=False)
    assert opens().url == f"/workbench/{later_seat.pk}/"
    assignments.submit(later_seat)
    assert opens().url == f"/workbench/{first_seat.pk}/"
    assignments.submit(first_seat)
    assert "All your rounds are submitted" in opens().text
