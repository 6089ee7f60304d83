from collections import Counter

import numpy as np
import pytest

from corpus import lexicons
from corpus.text.words import terms
from discovery.methods import alignment, keywords, pairing, pipeline
from discovery.methods.names import ALIGNMENTS

pytestmark = pytest.mark.once


def discover(news, rows=None, **options):
    rows = range(len(news.ids)) if rows is None else rows
    return pipeline.discover(
        [news.terms[row] for row in rows],
        [news.langs[row] for row in rows],
        lambda positions: [news.texts[rows[position]] for position in positions],
        **options,
    )


def majority(topics, cluster):
    return Counter(topics[member] for member in cluster.members).most_common(1)[0][0]


def paired_topics(found, topics):
    return [
        [majority(topics, found.clusters[lang][getattr(pair, lang)]) for lang in ("zh", "en")] for pair in found.pairs
    ]


@pytest.mark.parametrize("by", ALIGNMENTS)
def test_every_topic_is_paired_with_itself(news, by):
    found = discover(news, alignment=by)
    pairs = paired_topics(found, news.topics)
    assert all(zh == en for zh, en in pairs)
    assert {zh for zh, _ in pairs} >= set(news.topics) - {None}
    assert [pair.score for pair in found.pairs] == sorted((pair.score for pair in found.pairs), reverse=True)
    assert ("台风", "typhoon") in [reason for pair in found.pairs for reason in pair.reasons]
    members = [member for side in found.clusters.values() for cluster in side for member in cluster.members]
    assert sorted(members) == list(range(len(news.ids)))
    assert all(len(found.clusters["zh"][pair.zh].keywords) == 5 for pair in found.pairs)


def test_a_topic_of_one_language_stays_unpaired(news):
    missing = {("typhoon", "en"), ("football", "zh")}
    rows = [row for row, article in enumerate(zip(news.topics, news.langs, strict=True)) if article not in missing]
    pairs = paired_topics(discover(news, rows), [news.topics[row] for row in rows])
    assert len(pairs) >= 6
    assert all(zh == en for zh, en in pairs)


def test_one_language_alone_gives_clusters_and_no_pairs(news):
    found = discover(news, [row for row, lang in enumerate(news.langs) if lang == "en"], clusters=8)
    assert (len(found.clusters["en"]), found.clusters["zh"], found.pairs) == (8, [], [])


@pytest.mark.parametrize("texts", [[""], ["river"], ["river flood", "河流"], ["the", "river", "river", "河流", "河流"]])
@pytest.mark.parametrize("by", ALIGNMENTS)
def test_a_handful_of_articles_is_no_error(texts, by):
    langs = ["en" if text.isascii() else "zh" for text in texts]
    analysed = [" ".join(terms(text, lang)) for text, lang in zip(texts, langs, strict=True)]
    found = pipeline.discover(analysed, langs, lambda at: [texts[i] for i in at], clusters=3, alignment=by)
    members = [member for side in found.clusters.values() for cluster in side for member in cluster.members]
    assert sorted(members) == [position for position, text in enumerate(analysed) if text]


def test_a_cluster_whose_partner_is_taken_does_not_settle_for_less():
    cosines = np.array([[0.8, 0.1, 0.0], [0.7, 0.5, 0.0], [0.0, 0.0, 0.1]])
    assert pairing.good_pairs(cosines) == [(0, 0)]
    assert pairing.best_first(cosines, 0.2) == [(0, 0), (1, 1)]


def test_keyword_alignment_takes_near_synonyms_from_hownet(tmp_path):
    records = [("医生", "doctor", "human|人"), ("大夫", "physician", "human|人"), ("税", "tax", "expenditure|费用")]
    lines = (f"NO.=1\nW_C={zh}\nW_E={en}\nDEF={{{sememe}}}\n" for zh, en, sememe in records)
    (tmp_path / "HowNet.txt").write_text("".join(lines), encoding="utf-8")
    chinese, *english = (alignment.Profile([word], np.zeros(1), {}) for word in ("医生", "physician", "tax"))
    assert alignment.keyword_scores([chinese], english, lexicons.load(tmp_path / "HowNet.txt")).tolist() == [[1, 0]]


def test_keyword_alignment_averages_each_keywords_best_match():
    lexicon = lexicons.Lexicon([lexicons.Entry("河流", "", ("river",)), lexicons.Entry("台风", "", ("typhoon",))])
    chinese, english = ([alignment.Profile(words, np.zeros(1), {})] for words in (["河流", "台风"], ["rivers", "tax"]))
    assert alignment.keyword_scores(chinese, english, lexicon).tolist() == [[0.5]]


@pytest.mark.parametrize(
    ("lang", "texts", "expected"),
    [
        (
            "en",
            [
                "BEIJING, May 8 (Xinhua) -- The World Cup has qualifiers on Tuesday.\nReuters",
                "BEIJING, May 9 (Xinhua) -- Qualifiers of the World Cup. The qualifiers are on Tuesday.",
            ],
            {"World Cup", "qualifiers"},
        ),
        (
            "zh",
            ["新华社北京5月8日电（记者王明）今天的台风，暴雨。", "（中央社記者王明台北八日電）今天有暴雨和台风。"],
            {"台风", "暴雨"},
        ),
    ],
)
def test_keywords_are_words_and_phrases_without_datelines(lang, texts, expected):
    weights = {term: 1.0 for text in texts for term in terms(text, lang)}
    assert set(keywords.readable(weights, texts, lang)) == expected
