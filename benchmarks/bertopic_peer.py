"""Run BERTopic, in its own environment: `python bertopic_peer.py TASK.json`. Prints the labels and the seconds taken.

It is BERTopic's multilingual set-up, with k-means in place of HDBSCAN so that it makes as many clusters as we do.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from sklearn.cluster import KMeans
from umap import UMAP

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def fit(texts: list[str], embeddings: np.ndarray, clusters: int, seed: int) -> list[int]:
    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
    grouper = KMeans(clusters, n_init=10, random_state=seed)
    model = BERTopic(language="multilingual", umap_model=reducer, hdbscan_model=grouper)
    return [int(label) for label in model.fit_transform(texts, embeddings)[0]]


if __name__ == "__main__":
    task = json.loads(Path(sys.argv[1]).read_text())
    kept, encoding_seconds = Path(task["embeddings"]), None
    if not kept.exists():
        encoder = SentenceTransformer(MODEL)
        started = time.perf_counter()
        np.save(kept, encoder.encode(task["texts"]))
        encoding_seconds = time.perf_counter() - started
    runs = []
    for seed in task["seeds"]:
        started = time.perf_counter()
        runs.append(fit(task["texts"], np.load(kept), task["clusters"], seed))
    # The last fit is the one timed, since the first also compiles UMAP.
    print(
        json.dumps({"runs": runs, "encoding_seconds": encoding_seconds, "fit_seconds": time.perf_counter() - started})
    )
