from types import SimpleNamespace

import pytest

from corpus.text.words import terms
from discovery.methods.inputs import read_input
from tests.support.site import SAMPLE


@pytest.fixture(scope="session")
def news():
    """The demo's articles, each with its topic or None."""
    given = read_input(SAMPLE / "data")
    judged = map(str.split, (SAMPLE / "topics.qrels").read_text().splitlines())
    topic_of = {article: topic for topic, _, article, related in judged if related == "1"}
    langs = ["zh" if chinese else "en" for chinese in given.counts.chinese]
    return SimpleNamespace(
        ids=given.ids,
        counts=given.counts,
        texts=given.texts,
        langs=langs,
        terms=[" ".join(terms(text, lang)) for text, lang in zip(given.texts, langs, strict=True)],
        topics=[topic_of.get(article) for article in given.ids],
    )
