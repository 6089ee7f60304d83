"""Score `cltc cluster` on labelled sets, with BERTopic beside it.

python -m benchmarks.clustering reported      the sets of topics/; with the encoder too, if that extra is installed
python -m benchmarks.clustering development   the sets that the defaults were chosen on
python -m benchmarks.clustering cluto         CLUTO's matrices, with the I2 criterion
python -m benchmarks.clustering bertopic      BERTopic on the sets of topics/
python -m benchmarks.clustering bertopic-time BERTopic's articles a second, on a sample of the large input

BERTopic runs in $CLTC_PEERS/venv-bertopic. Each figure is the mean of three seeds, with k the number of topics.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import inputs, labelled_sets
from benchmarks.support import FOLDER, record
from corpus.formats import Record
from discovery.methods import bisecting, cluto, encoder
from discovery.methods.clustering import Clusterer
from discovery.methods.counts import count_texts
from discovery.methods.inputs import read_input
from discovery.methods.names import METHODS
from discovery.methods.scores import Scores, score

SEEDS = (0, 1, 2)
TIMED_ARTICLES = 2000


def mean_scores(topics: Sequence[str], runs: Sequence[Sequence[int]]) -> dict[str, float]:
    means = np.mean([score(topics, labels) for labels in runs], axis=0)
    return dict(zip(Scores._fields, means.round(3).tolist(), strict=True))


def texts_and_topics(records: list[Record]) -> tuple[list[str], list[str]]:
    return [f"{one.title}\n{one.text}".strip() for one in records], [str(one.extra["topic"]) for one in records]


def ours(records: list[Record], with_encoder: bool = False) -> dict[str, object]:
    texts, topics = texts_and_topics(records)
    counts, clusters = count_texts(texts, [one.lang for one in records]), len(set(topics))
    clusterers = [Clusterer(counts, seed) for seed in SEEDS]
    runs = {method: [clusterer.cluster(clusters, method) for clusterer in clusterers] for method in METHODS}
    if with_encoder:
        encoded = encoder.encode(texts)
        runs["encoder"] = [Clusterer(counts, seed, encoded=encoded).cluster(clusters) for seed in SEEDS]
    return {method: mean_scores(topics, labels) for method, labels in runs.items()}


def on_matrix(path: Path) -> dict[str, object]:
    given = read_input(path)
    topics, rows = [names[0] for names in given.topics], cluto.weighted(given.counts)
    figures: dict[str, object] = {}
    for method in METHODS:
        runs = [Clusterer(given.counts, seed, is_matrix=True).cluster(len(set(topics)), method) for seed in SEEDS]
        figures[method] = mean_scores(topics, runs) | {"i2": [round(bisecting.i2(rows, run), 1) for run in runs]}
    return figures


def run_bertopic(texts: list[str], clusters: int, seeds: Sequence[int], embeddings: Path) -> dict:
    python = Path(os.environ["CLTC_PEERS"], "venv-bertopic/bin/python")
    embeddings.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", suffix=".json") as task:
        json.dump({"texts": texts, "clusters": clusters, "seeds": seeds, "embeddings": str(embeddings)}, task)
        task.flush()
        command = [python, "-I", Path(__file__).with_name("bertopic_peer.py"), task.name]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])


def bertopic(name: str) -> dict[str, float]:
    texts, topics = texts_and_topics(labelled_sets.reported(name))
    return mean_scores(topics, run_bertopic(texts, len(set(topics)), SEEDS, FOLDER / f"embeddings/{name}.npy")["runs"])


def bertopic_time(articles: int = TIMED_ARTICLES) -> dict[str, object]:
    """Scale a sample's time to 180,000 articles. Start-up is left out and UMAP taken as linear, both in its favour."""
    texts = ["\n".join([one.title, *one.paragraphs]) for one in inputs.articles(articles)]
    with tempfile.TemporaryDirectory() as scratch:
        timed = run_bertopic(texts, max(2, articles // 180), SEEDS[:2], Path(scratch, "embeddings.npy"))
    return {
        "articles": articles,
        "encoding_seconds": round(timed["encoding_seconds"], 1),
        "fit_seconds": round(timed["fit_seconds"], 1),
        "seconds_for_180000": round((timed["encoding_seconds"] + timed["fit_seconds"]) * 180_000 / articles),
    }


def each(names: Sequence[str], measure: Callable[[str], object]) -> dict[str, object]:
    return {name: measure(name) for name in names}


PARTS: dict[str, Callable[[], dict[str, object]]] = {
    "reported": partial(
        each, labelled_sets.REPORTED, lambda name: ours(labelled_sets.reported(name), encoder.is_installed())
    ),
    "development": partial(each, labelled_sets.DEVELOPMENT, lambda name: ours(labelled_sets.DEVELOPMENT[name]())),
    "cluto": lambda: {path.name: on_matrix(path) for path in sorted(labelled_sets.DATA.glob("cluto/*.mat.gz"))},
    "bertopic": partial(each, labelled_sets.REPORTED, bertopic),
    "bertopic-time": bertopic_time,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for part in parser.parse_args().parts:
        record(f"clustering-{part}", PARTS[part]())
