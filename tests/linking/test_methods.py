import json
import random

import numpy as np
import pytest

from corpus.text.words import terms
from jobs.errors import UserError
from linking.index.documents import Document
from linking.methods import forest, nthu, tagging, topics
from linking.methods.ranking import best_links
from linking.readers.records import Article
from tests.linking.wiki import titles

pytestmark = pytest.mark.once


def paper_features(linker, text):
    pairs, columns = nthu.Nthu(linker.tables).describe(Document(-1, 1, "", text))
    names = (linker.tables.titles[target] for target in pairs[:, 2])
    return {name: dict(zip(nthu.FEATURES, row, strict=True)) for name, row in zip(names, columns.T, strict=True)}


def test_the_papers_features_by_hand(linker):
    found = paper_features(linker, "（长江）流过中国")
    # The translation has the keywords Yangtze and China. The Yangtze's anchors are river, China and Shanghai.
    expected = {"global keyness": 4 / 5, "parenthesis": 1, "keyword similarity": 2 * 1 / (2 + 3)}
    assert {name: found["Yangtze"][name] for name in expected} == pytest.approx(expected)
    assert found["China"]["parenthesis"] == 0


def test_translation_finds_a_page_that_chinese_lacks(linker):
    assert ("水污染", "Water pollution") in titles(linker, "这里的水污染很严重", "nthu")


def test_japanese_is_translated_with_the_dictionary_given(build, dumps, tmp_path):
    pytest.importorskip("fugashi")
    (tmp_path / "edict").write_text("水 [みず] /(n) water/(P)/\n汚染 [おせん] /(n,vs) pollution/(P)/\n")
    linker = build(dumps, lexicon=tmp_path / "edict")
    assert titles(linker, "川の水汚染がひどい。", "nthu", "ja") == [("水汚染", "Water pollution")]


def test_japanese_without_its_tagger_says_what_to_install(linker, monkeypatch):
    monkeypatch.setattr(tagging, "find_spec", lambda name: None)
    with pytest.raises(UserError, match="pip install fugashi"):
        titles(linker, "川の水", "nthu", "ja")


def test_topic_mixtures_match_scikit_learns(tmp_path):
    from sklearn.decomposition import LatentDirichletAllocation
    from sklearn.feature_extraction.text import CountVectorizer

    texts = ["river water fish boat " * 9, "piano opera violin song " * 9] * 10 + ["river water piano boat"]
    vectorizer = CountVectorizer(analyzer=lambda text: terms(text, "en"))
    counts = vectorizer.fit_transform(texts)
    model = LatentDirichletAllocation(topics.TOPICS, random_state=0).fit(counts)
    (tmp_path / "topic_vocabulary.json").write_text(json.dumps(vectorizer.vocabulary_, default=int))
    np.save(tmp_path / "topic_words.npy", model.exp_dirichlet_component_.T.astype(np.float32))
    expected = model.transform(counts)
    assert topics.Topics(tmp_path).of(texts) == pytest.approx(
        expected / np.linalg.norm(expected, axis=1)[:, None], abs=0.01
    )


def test_stored_trees_predict_as_scikit_learns_do(tmp_path, monkeypatch):
    from sklearn.ensemble import HistGradientBoostingClassifier as Trees

    fit, fitted = Trees.fit, []
    monkeypatch.setattr(
        Trees, "fit", lambda model, *data, **options: fitted.append(model) or fit(model, *data, **options)
    )
    columns = np.random.default_rng(0).normal(size=(4, 3000)).round(1)
    trees = forest.Forest.fit(columns, columns[0] * columns[1] > columns[2], np.ones(3000), trees=20)
    trees.save(tmp_path / "trees.npz")
    expected = fitted[0].decision_function(forest._binned(trees.edges, columns).T)
    assert forest.Forest.load(tmp_path / "trees.npz").log_odds(columns) == pytest.approx(expected, abs=1e-4)


def test_a_run_keeps_to_250_anchors_of_5_targets():
    starts = np.arange(300).repeat(6)
    links = best_links(starts, starts + 1, np.arange(1800), np.linspace(1, 0, 1800))
    assert (len(links), len({link.start for link in links})) == (1250, 250)


def test_context_chooses_the_rarer_sense(build, tmp_path):
    pages = [{"id": title, "lang": "en", "title": title} for title in ("Apple (fruit)", "Apple Inc.")]
    draw = random.Random(0)
    for number in range(150):
        target, words = (
            ("Apple Inc.", "手机 电脑 芯片 软件") if number % 3 == 0 else ("Apple (fruit)", "果园 收获 果汁 秋天")
        )
        text = "苹果，" + "，".join(draw.sample(words.split(), 3))
        link = {"start": 0, "end": 2, "target": target}
        pages.append({"id": number, "lang": "zh", "title": f"第{number}页", "text": text, "links": [link]})
    words = ["手机", "电脑", "芯片", "软件", "果园", "收获", "果汁", "秋天"]
    pages += ({"id": word, "lang": "zh", "title": word} for word in words)
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    linker = build([tmp_path / "pages.jsonl"])
    for text, title in (("苹果，芯片，手机", "Apple Inc."), ("苹果，秋天，果园", "Apple (fruit)")):
        [link] = linker.link(Article("a", "zh", "", text), threshold=0.5)
        assert linker.tables.titles[link.target] == title
