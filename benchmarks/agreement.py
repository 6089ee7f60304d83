"""Time the coefficients beside NLTK's on a table of 150,000 items: `python -m benchmarks.agreement`.

NLTK is no dependency. It comes with Label Studio, which `python -m benchmarks.peers --install` puts into CLTC_PEERS.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from agreement.stats.measuring import measure
from agreement.stats.ratings import Scale, count_patterns
from agreement.stats.weights import TABLE_3
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.support import record, timed

ITEMS = 150_000
NLTK = """
import csv, json, sys, time
from nltk.metrics.agreement import AnnotationTask
distances = json.loads(sys.argv[2])
triples = [(annotator, item, label) for item, annotator, label in list(csv.reader(open(sys.argv[1])))[1:]]
began = time.perf_counter()
task = AnnotationTask(triples)
found = {"observed": task.avg_Ao(), "pi": task.pi(), "kappa": task.kappa(), "alpha": task.alpha()}
found["alpha_weighted"] = AnnotationTask(triples, distance=lambda a, b: distances[a][b]).alpha()
print(json.dumps({"seconds": time.perf_counter() - began, "values": found}))
"""


def draw_pair(chance: random.Random) -> tuple[str, str]:
    first = chance.choices("YNUI", [58, 36, 4, 2])[0]
    return first, first if chance.random() < 0.85 else chance.choice("YNUI".replace(first, ""))


def beside_nltk(folder: Path) -> dict[str, object]:
    """Both start from (item, annotator, label) triples in memory. Ours include AC1 and the intervals."""
    chance = random.Random(1)
    triples = [
        (f"item-{item}", f"annotator-{number}", label)
        for item in range(ITEMS)
        for number, label in enumerate(draw_pair(chance), 1)
    ]
    table = folder / "labels.csv"
    table.write_text("item,annotator,label\n" + "".join(",".join(triple) + "\n" for triple in triples))

    def ours() -> dict[str, float | None]:
        labels: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for item, annotator, label in triples:
            labels[item][annotator] = label
        return measure([count_patterns(labels.values())], Scale(tuple(TABLE_3), TABLE_3)).values()

    began = time.perf_counter()
    theirs = json.loads(
        subprocess.check_output([LabelStudio.program("python"), "-c", NLTK, table, json.dumps(TABLE_3)])
    )
    their_script_seconds = time.perf_counter() - began
    values = ours()
    assert all(abs(value - values[name]) < 1e-9 for name, value in theirs["values"].items()), (theirs, values)
    our_seconds = statistics.median(timed(ours) for _ in range(3))
    command = [sys.executable, "-m", "cltc", "agreement", table, "--json"]
    return {
        "coefficients_seconds": round(our_seconds, 3),
        "nltk_seconds": round(theirs["seconds"], 3),
        "times_faster": round(theirs["seconds"] / our_seconds, 1),
        "command_seconds": round(timed(lambda: subprocess.run(command, check=True, capture_output=True)), 2),
        "nltk_script_seconds": round(their_script_seconds, 2),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record("agreement", {"items": ITEMS, **beside_nltk(Path(folder))})
