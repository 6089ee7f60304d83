import csv

import pytest

from agreement.report import summary
from agreement.stats.weights import TABLE_3
from annotation.models import Project
from annotation.services import assignments, topics
from tests.support.cast import assignment_of, candidates_of, decide, label, new_round, signed_in


@pytest.fixture
def labelled(cast, first_round):
    """Chinese items: YY, YN, NN. English: YY, UY, NN."""
    label(first_round, cast.first, "YYYUNN")
    label(first_round, cast.second, "YYNYNN")
    return first_round


@pytest.fixture
def fetch(cast, project):
    client = signed_in(cast.supervisor)
    return lambda **query: client.get(f"/api/projects/{project.pk}/agreement/", {"page_size": 100, **query}).json()


def row(report, by, key="", subset="all"):
    (found,) = [each for each in report["rows"] if (each["by"], each["key"], each["subset"]) == (by, key, subset)]
    return {"items": found["items"], **{name: each["value"] for name, each in found["estimates"].items()}}


def test_figures_overall_and_by_every_breakdown(labelled, fetch, topic):
    report = fetch()
    overall = row(report, "overall")
    # Chance is 3/6 * 3/6 + 2/6 * 3/6 = 15/36.
    assert (overall["items"], overall["observed"], overall["kappa"]) == pytest.approx((6, 4 / 6, 9 / 21))
    assert row(report, "language", "zh")["kappa"] == pytest.approx(2 / 5)
    assert row(report, "language", "en")["kappa"] == pytest.approx(1 / 2)
    for by, key in ("topic", str(topic.pk)), ("round", "1"), ("origin", "cluster"), ("pair", "annotator-1 annotator-2"):
        assert row(report, by, key) == overall
    yes_no = row(report, "overall", subset="yes_no")
    # AC1 on two labels, each half of all: chance is 1/2.
    assert (yes_no["items"], yes_no["observed"], yes_no["ac1"]) == pytest.approx((5, 4 / 5, 3 / 5))
    assert {pair: count for pair, count in report["confusion"].items() if count} == {"YY": 2, "YN": 1, "YU": 1, "NN": 2}


def test_the_projects_distances_weight_alpha(labelled, fetch, project):
    # 6 Y, 5 N and 1 U, with one YN and one YU.
    assert row(fetch(), "overall")["alpha_weighted"] == pytest.approx(1 - 11 * 1.5 / (30 + 6 / 2 + 5 / 2))
    project.distances = {"UY": 0}
    project.save()
    assert row(fetch(), "overall")["alpha_weighted"] == pytest.approx(1 - 11 * 1 / (30 + 5 / 2))


def test_decisions_change_no_coefficient(labelled, fetch, cast):
    before = fetch()["rows"]
    for candidate in candidates_of(labelled)[:4]:
        decide(candidate, "N", cast.supervisor)
    assert fetch()["rows"] == before


def test_only_submitted_labels_of_reviewable_rounds_count(cast, first_round, fetch):
    label(first_round, cast.first, "YYYY..")
    leaver = label(first_round, cast.second, "NNNNNN", submit=False)
    assert row(fetch(), "overall")["items"] == 0

    assignments.withdraw(leaver, by=cast.supervisor)
    assignments.assign(first_round, first_round.topic.project.members.get(user=cast.third), by=cast.supervisor)
    label(first_round, cast.third, "YYY.Y.")
    overall = row(fetch(), "overall")
    assert (overall["items"], overall["observed"], overall["kappa"]) == (3, 1, None)

    assignments.reopen(assignment_of(first_round, cast.first), by=cast.supervisor)
    assert row(fetch(), "overall")["items"] == 0


def test_one_topic_and_the_topics_that_need_guidelines(labelled, fetch, cast, project, articles):
    other = topics.create(project, scope="Factories.", name_en="Factories")
    second_round = new_round(other, articles, [cast.second, cast.third])
    label(second_round, cast.second, "Y" * 12)
    label(second_round, cast.third, "Y" * 3 + "I" * 9)
    assert row(fetch(), "overall")["items"] == 18
    assert row(fetch(topic=other.pk), "overall")["observed"] == 0.25
    assert fetch()["unclear_topics"][0] == {"topic": other.pk, "items": 12, "disputed": 0.75, "commonest_pair": "YI"}
    assert {key: each.items for key, each in summary(project, [other.pk]).items()} == {
        "overall": 12,
        "zh": 6,
        "en": 6,
        "yes_no": 3,
    }


@pytest.mark.blindness
def test_annotators_are_described_only_once_nothing_waits(labelled, fetch, cast):
    _, _, yes_or_no, unsure, _, _ = candidates_of(labelled)
    decide(yes_or_no, "Y", cast.supervisor)
    assert fetch()["annotators"] == []

    decide(unsure, "I", cast.supervisor)
    first, second = fetch()["annotators"]
    assert first["shares"] == pytest.approx({"Y": 3 / 6, "N": 2 / 6, "U": 1 / 6, "I": 0})
    assert (first["agreement_with_final"], second["agreement_with_final"]) == pytest.approx((5 / 6, 4 / 6))


@pytest.mark.blindness
def test_pairs_do_not_show_the_odd_one_out_of_three(cast, project, topic, articles, fetch):
    project.annotators_per_round = 3
    project.save()
    trio = new_round(topic, articles[:2], [cast.first, cast.second, cast.third])
    for user, values in (cast.first, "YY"), (cast.second, "YY"), (cast.third, "YN"):
        label(trio, user, values)
    assert "annotator-" not in str(fetch())

    decide(candidates_of(trio)[1], "Y", cast.supervisor)
    assert row(fetch(), "pair", "annotator-1 annotator-3")["observed"] == 0.5


@pytest.mark.blindness
@pytest.mark.parametrize(
    "path", ["/{}/", "/{}/report.csv", "/{}/report.tex", "/api/{}/", "/api/{}/csv/", "/api/{}/latex/"]
)
def test_only_supervisors_see_the_report(labelled, cast, project, path):
    address = path.format(f"projects/{project.pk}/agreement")
    people = cast.supervisor, cast.first, cast.outsider
    assert [signed_in(user).get(address).status_code for user in people] == [200, 404, 404]


def test_the_page_links_cells_to_their_items_and_explains_a_low_kappa(cast, project, topic, articles):
    lopsided = new_round(topic, articles, [cast.first, cast.second])
    label(lopsided, cast.first, "Y" * 12)
    label(lopsided, cast.second, "Y" * 11 + "N")
    page = signed_in(cast.supervisor).get(f"/projects/{project.pk}/agreement/", {"topic": topic.pk}).text
    assert "96% of all labels are Y" in page
    assert f'?pair=YN&amp;topic={topic.pk}">1<' in page
    assert "1 round is left out here" in page


def test_a_long_breakdown_has_pages_of_its_own(labelled, cast, project, articles, monkeypatch):
    monkeypatch.setattr("agreement.views.report.MOST_IN_OVERVIEW", 2)
    monkeypatch.setattr("agreement.views.report.LINES_A_PAGE", 2)
    for name, values in ("Dams", "YYYY"), ("Ports", "YNNN"):
        added = new_round(topics.create(project, scope="More.", name_en=name), articles[:4], [cast.first, cast.second])
        label(added, cast.first, "YYYY")
        label(added, cast.second, values)

    def tables(**query):
        page = signed_in(cast.supervisor).get(f"/projects/{project.pk}/agreement/", query)
        observed = {t["by"]: [(row["name"], row["cells"][0][0]) for row in t["rows"]] for t in page.context["tables"]}
        return observed, page.text

    overview, text = tables()
    assert (overview["overall"], overview["topic"]) == ([("Overall", "0.643")], [])
    assert '<a href="?by=topic#figures">Show all 3</a>' in text
    assert tables(by="topic")[0] == {"topic": [("1. River pollution", "0.667"), ("2. Dams", "1.000")]}
    assert tables(by="topic", page=2)[0] == {"topic": [("3. Ports", "0.250")]}

    reply = signed_in(cast.supervisor).get(f"/api/projects/{project.pk}/agreement/?by=topic&page_size=4").json()
    rest = signed_in(cast.supervisor).get(reply["next"]).json()
    assert (reply["count"], [each["name"] for each in rest["rows"]]) == (6, ["3. Ports"] * 2)


def test_an_empty_project_and_a_wrong_address(cast, project):
    client = signed_in(cast.supervisor)
    assert "Nothing to compare yet" in client.get(f"/projects/{project.pk}/agreement/").text
    for query in {"topic": "x"}, {"topic": 10**30}, {"topic": "\0"}, {"subset": "some"}:
        assert client.get(f"/projects/{project.pk}/agreement/", query).status_code == 404


def test_names_stay_text_in_downloads(labelled, cast, project, topic):
    topic.name_en = r"50% & \input{x}"
    topic.save()
    cast.first.username = "+1+1"
    cast.first.save()
    client = signed_in(cast.supervisor)
    rows = list(csv.DictReader(client.get(f"/projects/{project.pk}/agreement/report.csv").text[1:].splitlines()))
    assert float(rows[0]["kappa"]) == pytest.approx(9 / 21, abs=1e-6)
    assert "'+1+1 + annotator-2" in [each["name"] for each in rows]

    latex = client.get(f"/projects/{project.pk}/agreement/report.tex", {"by": "topic", "subset": "all"}).text
    (line,) = [line for line in latex.splitlines() if line.startswith("1. ")]
    assert line.split(" & ")[:3] == [r"1. 50\% \& \textbackslash{}input\{x\}", "6", ".667"]


def test_files_and_projects_have_the_same_default_distances():
    assert {a: {b: Project().distance(a, b) for b in "YNUI"} for a in "YNUI"} == TABLE_3
