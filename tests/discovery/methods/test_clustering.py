import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.methods import bisecting, cluto, diffusion, neighbours
from discovery.methods.arrays import unit
from discovery.methods.clustering import Clusterer
from discovery.methods.counts import count_terms
from discovery.methods.names import METHODS
from discovery.methods.scores import score

pytestmark = pytest.mark.once


@pytest.mark.parametrize("method", METHODS)
def test_topics_are_found_across_languages(news, method):
    rows = np.flatnonzero([topic is not None for topic in news.topics])
    labels = Clusterer(news.counts.select(rows)).cluster(8, method)
    assert score([news.topics[row] for row in rows], labels).purity > 0.9


@pytest.mark.parametrize("method", METHODS)
def test_the_same_seed_gives_the_same_clusters(news, method):
    first, second = (Clusterer(news.counts, 5).cluster(20, method) for _ in range(2))
    assert first.tolist() == second.tolist()
    assert len(set(first)) == 20


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "river", "river flood", "河流 洪水", "銀", "bank rate"]), st.sampled_from(["zh", "en"])
        ),
        min_size=1,
        max_size=9,
    ),
    st.integers(1, 9),
)
def test_empty_and_identical_articles_all_get_a_cluster(articles, clusters):
    clusterer = Clusterer(count_terms(*zip(*articles, strict=True)))
    for method in METHODS:
        labels = clusterer.cluster(clusters, method)
        assert len(labels) == len(articles)
        assert set(labels) == set(range(labels.max() + 1)) <= set(range(clusters))


def test_the_path_for_large_sets_finds_the_same_groups(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_ARTICLES", 100)
    monkeypatch.setattr(diffusion, "MERGED_ARTICLES", 100)
    random = np.random.default_rng(0)
    topics = np.arange(2000) % 5
    vectors = unit(np.eye(16)[topics] + random.normal(0, 0.15, (2000, 16))).astype(np.float32)
    labels = diffusion.cluster(vectors, random.random(2000) < 0.5, 15, seed=0)
    assert score(topics, labels).purity > 0.98


def test_i2_is_the_sum_of_the_clusters_lengths():
    rows = np.array([[1.0, 0], [0, 1], [0.6, 0.8]])
    assert bisecting.i2(rows, np.array([0, 0, 1])) == pytest.approx(2**0.5 + 1)


@pytest.mark.parametrize("seed", range(3))
def test_bisecting_reaches_the_i2_of_cluto_on_re0(data, seed):
    rows = cluto.weighted(cluto.read(data / "cluto/re0.mat.gz"))
    assert bisecting.i2(rows, bisecting.cluster(rows, 13, seed)) == pytest.approx(603, rel=0.01)
