"""What the two runs of a whole project share: three topics of the sample, and annotators who follow its qrels."""

import io
import json
import zipfile
from collections import defaultdict

from tests.support.site import SAMPLE

TOPICS = {
    "river-pollution": {"name_zh": "河流污染", "keywords_zh": "污染", "keywords_en": "pollution"},
    "typhoon": {"name_zh": "台风", "keywords_zh": "台风", "keywords_en": "typhoon"},
    "railway": {"name_zh": "铁路", "keywords_zh": "铁路", "keywords_en": "railway"},
}
ANNOTATORS = [f"annotator-{number}" for number in (1, 2, 3, 4)]
LEAVER = ANNOTATORS[0]
DOUBTER = ANNOTATORS[1]
"""Gives U to every Chinese article, so that the supervisor has differences to decide."""

_related = defaultdict(set)
for _line in (SAMPLE / "topics.qrels").read_text().splitlines():
    _topic, _, _article, _grade = _line.split()
    if _grade != "0":
        _related[_topic].add(_article)


def truth(topic, uid):
    return "Y" if uid in _related[topic] else "N"


def opinion(annotator, topic, uid):
    return "U" if annotator == DOUBTER and "_CMN_" in uid else truth(topic, uid)


def released(archive):
    """Return a release's labels by topic name and article id."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        rows = [json.loads(line) for line in files.read("labels.jsonl").splitlines()]
    return {(list(TOPICS)[int(row["topic_id"]) - 1], row["article_id"]): row["label"] for row in rows}
