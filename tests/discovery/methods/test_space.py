from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import lexicons
from discovery.methods import encoder
from discovery.methods.counts import count_terms, count_texts
from discovery.methods.space import Space
from discovery.methods.splitting import split
from discovery.methods.translation import english_stems
from discovery.methods.transliteration import learn_names
from jobs.errors import UserError

pytestmark = pytest.mark.once


def test_terms_are_counted():
    counts = count_terms(["b a b", "", "a"], ["en", "zh", "en"])
    assert counts.vocabulary == ["b", "a"]
    assert counts.matrix.toarray().tolist() == [[2, 1], [0, 0], [0, 1]]
    assert counts.chinese.tolist() == [False, True, False]


@given(st.lists(st.lists(st.sampled_from(["", " ", "a", "abcdefgh", "河", "河流", "𠮷"])).map("".join)))
def test_texts_are_split_as_python_splits_them(texts):
    distinct, found, bounds = split(texts)
    assert distinct == list(dict.fromkeys(" ".join(texts).split()))
    assert [[distinct[at] for at in found[start:end]] for start, end in pairwise(bounds)] == list(map(str.split, texts))


def test_a_word_the_lexicon_lacks_is_translated_by_its_parts():
    stems = english_stems("足球卫星", lexicons.load())
    assert {"footbal", "satellit"} <= stems.keys()
    assert english_stems("bip32", lexicons.load()) == {"bip32": 1}


def test_names_are_learned_by_sound_and_by_pinyin():
    chinese = "桑福德 蓬佩奥 青岚江 莱科宁 布雷克"
    counts = count_terms([chinese, "sanford pompeo qinglan raikkonen stanford black"], ["zh", "en"])
    assert learn_names(counts, lexicons.load()) == {
        "桑福德": {"sanford": 1},
        "蓬佩奥": {"pompeo": 1},
        "青岚江": {"qinglan": 1},
        "莱科宁": {"raikkonen": 1},
    }


def test_a_glossary_term_counts_though_the_segmenter_cuts_it_up(news):
    texts = ["闪电网络很快", "闪电网络的费用", "Zorblax is quick", "Zorblax fees"]
    counts = count_texts(texts + news.texts, ["zh", "zh", "en", "en", *news.langs])
    assert "闪电网络" not in counts.vocabulary

    def likeness(lexicon):
        vectors = Space.fit(counts, lexicon).project(counts)
        return vectors[0] @ vectors[3]

    assert likeness(lexicons.load().with_pairs([("閃電網絡", "Zorblax")])) > likeness(lexicons.load()) + 0.3


def test_a_saved_space_places_new_articles_by_topic(news, tmp_path):
    fitted = Space.fit(news.counts, lexicons.load())
    fitted.save(tmp_path)
    texts = ["颱風登陸，暴雨成災", "The typhoon brought heavy rain", "The central bank raised rates", "xyzzy"]
    counts = count_texts(texts, ["zh", "en", "en", "en"])
    storm_zh, storm_en, bank, unknown = vectors = Space.load(tmp_path).project(counts)
    assert np.array_equal(vectors, fitted.project(counts))
    assert storm_zh @ storm_en > storm_zh @ bank + 0.2
    assert not unknown.any()


def test_working_in_blocks_changes_no_vector(news, monkeypatch):
    whole = Space.fit(news.counts, lexicons.load()).project(news.counts)
    monkeypatch.setattr("discovery.methods.space._COUNTS_AT_ONCE", 3000)
    monkeypatch.setattr("discovery.methods.arrays._VALUES_PER_THREAD", 1000)
    assert np.array_equal(Space.fit(news.counts, lexicons.load()).project(news.counts), whole)


def test_the_encoder_is_used_unasked_only_if_installed_and_for_short_texts(news, monkeypatch):
    short = count_terms(["a few word"], ["en"])
    monkeypatch.setattr(encoder, "is_installed", lambda: False)
    assert encoder.encode_if_wanted(["a few words"], short, None) is None
    with pytest.raises(UserError, match="sentence-transformers"):
        encoder.encode_if_wanted(["a few words"], short, True)

    monkeypatch.setattr(encoder, "is_installed", lambda: True)
    monkeypatch.setattr(encoder, "encode", lambda texts: "encoded")
    assert encoder.encode_if_wanted(["a few words"], short, None) == "encoded"
    assert encoder.encode_if_wanted(["a few words"], short, False) is None
    assert encoder.encode_if_wanted(news.texts, news.counts, None) is None
