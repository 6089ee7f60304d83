import datetime
import errno
import gzip
import json
import shutil
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.importing import services
from corpus.models import Article
from corpus.search import index, indexer, ranking
from corpus.search.matching import matching
from corpus.search.query import parse
from corpus.search.searching import search
from corpus.selection import Selection
from jobs.errors import UserError


@pytest.fixture
def news(store):
    return store(
        acid={"title": "Acid rain", "text": "Acid rain polluted the rivers.", "date": "1995-01-08", "source": "east"},
        rain={"text": "Rain fell on the acid works by the river.", "date": "1996-03-02", "type": "other"},
        port={"title": "Port strike", "text": "Ends after a week of rain.", "source": "west"},
        simple={"text": "随着中国的河流污染减轻，GDP增长。"},
        traditional={"text": "隨著臺灣的環境改善，其中，國家也受益。"},
    )


def uids(query, selection=None, **options):
    results = search(query, selection or Selection(), **options)
    assert results.total == len(results.hits)
    return " ".join(sorted(hit.article.uid for hit in results.hits))


def test_the_query_language(news):
    expected = {
        "acid rain": "acid rain",
        "acid AND pollution": "acid",
        '"acid rains"': "acid",
        "“the acid”": "rain",
        "strike OR polluting": "acid port",
        "strike OR acid works": "port rain",
        "(strike OR acid) works": "rain",
        "rain NOT acid": "port",
        "rain -(works OR week)": "acid",
        "NOT rain": "simple traditional",
        "strike OR NOT rain": "port simple traditional",
        '"strike ends"': "",
        "随着": "simple traditional",
        "隨著 （河流 OR 海洋）": "simple",
        "流污": "simple",
        "中国": "simple",
        "台": "traditional",
        "ｇｄｐ增长": "simple",
    }
    assert {query: uids(query) for query in expected} == expected


@pytest.mark.once
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ('"acid rain', "quotation mark"),
        ("(acid rain", "does not close"),
        ("acid) rain", "did not open"),
        ("acid AND", "ends where"),
        ("OR acid", "before OR"),
        ("acid ()", r"before \)"),
        (" ?! ", "no word"),
        ("(" * 50 + "a" + ")" * 50, "nested"),
        ("a " * 600, "longer than"),
    ],
)
def test_a_malformed_query_gets_a_message(query, cause):
    with pytest.raises(UserError, match=cause):
        parse(query)


@pytest.mark.once
@given(
    st.lists(st.sampled_from(["(", ")", '"', "-", " ", "AND", " OR ", " NOT ", "a", "河", "，", "_", "\0", "½", "：*"]))
)
def test_any_query_is_understood_or_refused(pieces):
    with suppress(UserError):
        assert matching(parse("".join(pieces))) is not None


def test_filters_agree_with_the_database(news, store):
    other = store(later={"text": "More rain.", "date": "1995-01-09", "source": "east"})
    day = datetime.date(1995, 1, 8)
    expected = {
        "acid": Selection(date_from=day, date_to=day),
        "acid later": Selection(sources=["east"]),
        "acid later rain": Selection(date_from=day),
        "acid port": Selection([news.pk], sources=["east", "west"]),
        "rain": Selection(types=["other"]),
        "later": Selection([other.pk]),
        "": Selection([]),
    }
    for wanted, selection in expected.items():
        assert uids("rain", selection) == " ".join(sorted(a.uid for a in selection.articles())) == wanted
        assert set(selection.articles_by_key()) == set(selection.articles())
    assert (uids("NOT acid", lang="zh"), uids("gdp", lang="en")) == ("simple traditional", "")


def test_a_filter_narrows_a_selection_and_never_widens_it(news):
    east = Selection(sources=["east"], date_to=datetime.date(1995, 12, 31))
    assert uids("rain", east.narrowed(date_to=datetime.date(2000, 1, 1), sources=["EAST"])) == "acid"
    with pytest.raises(UserError, match="west"):
        east.narrowed(sources=["west"])


def test_a_match_in_the_title_ranks_first_and_pages_do_not_overlap(news):
    pages = [search("rain", Selection(), limit=2, offset=offset) for offset in (0, 2, 4)]
    ranked = [hit.article.uid for page in pages for hit in page.hits]
    assert (ranked[0], sorted(ranked), [page.total for page in pages]) == ("acid", ["acid", "port", "rain"], [3] * 3)


def test_a_query_is_translated_both_ways(news):
    assert uids("pollution", translate=True) == uids("污染", translate=True) == "acid simple"
    results = search("environment", Selection(), translate=True)
    assert [piece.text for piece in results.hits[0].snippet if piece.marked] == ["環境"]


def test_ranking_follows_the_weights_within_a_language(news, monkeypatch):
    def best(weights, lang="en"):
        return [Article.objects.get(pk=pk).uid for pk, _ in ranking.by_terms(weights, lang, Selection(), 5)]

    assert best({"pollut": 1, "strike": 5, "gdp": 9, "work": -1}) == ["port", "acid"]
    assert best({"pollut": 5, "strike": 1}) == ["acid", "port"]
    assert best({"污染": 1, "rain": 1}, "zh") == ["simple"]
    monkeypatch.setattr(ranking, "MOST_POSTINGS", 2)
    assert best({"rain": 1, "strike": 1}) == ["port"]


def test_an_empty_site_finds_nothing(db):
    assert uids("rain") == ""


def _truncate(folder, pattern):
    for path in folder.glob(pattern):
        path.write_bytes(path.read_bytes()[:20])


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        lambda folder: _truncate(folder, "meta.json"),
        lambda folder: _truncate(folder, "*.idx"),
        lambda folder: [path.unlink() for path in folder.glob("*.term")],
    ],
)
def test_a_damaged_index_names_the_command_that_mends_it(news, store, damage):
    damage(index.folder())
    with pytest.raises(UserError, match="cltc reindex"):
        uids("rain")
    with pytest.raises(UserError, match="cltc reindex"):
        store(later="More rain.")
    assert services.reindex() == 5
    assert uids("rain") == "acid port rain"


def test_a_full_disk_leaves_the_present_index_whole(news, monkeypatch, home):
    def fill(writer, entries):
        raise ValueError(f"An IO error occurred: 'No space left on device (os error {errno.ENOSPC})'")

    monkeypatch.setattr(indexer, "_add", fill)
    with pytest.raises(UserError, match="disk is full"):
        services.reindex()
    assert uids("rain") == "acid port rain"
    assert [path.name for path in home.iterdir() if path.is_dir()] == ["index"]


# Every spelling is written out, so that nothing expected here comes from our own folding.
SPELLINGS = [
    ("随着", "隨著", "隨着", "随著"),
    ("显著", "顯著", "显着", "顯着"),
    ("台湾", "臺灣", "台灣", "臺湾"),
    ("经济", "經濟"),
    ("环境", "環境"),
    ("发展", "發展", "発展"),
    ("里面", "裡面", "裏面"),
    ("以后", "以後"),
    ("什么", "什麼", "什麽"),
    ("中国", "中國"),
    ("国人", "國人"),
    ("的发", "的發", "的髮"),
    ("龙", "龍"),
    ("人工智能",),
    ("总统府", "總統府"),
]


@pytest.mark.once
@pytest.mark.django_db
def test_chinese_search_finds_what_a_substring_scan_finds(data):
    paths = [data / "news" / f"{name}.jsonl.gz" for name in ("sogou", "taiwan")]
    records = [json.loads(line) for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]
    batch = services.import_paths(paths)
    assert batch.imported + batch.already_present + batch.rejected == len(records)
    for spellings in SPELLINGS:
        scanned = {r["id"] for r in records if any(word in r["title"] or word in r["text"] for word in spellings)}
        for query in spellings[:2]:
            hits = search(query, Selection(), limit=len(records), with_text=False).hits
            assert {hit.article.uid for hit in hits} == scanned != set(), query
