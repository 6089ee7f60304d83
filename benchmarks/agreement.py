"""Time the agreement report on a large project, and the coefficients beside NLTK's on the same table.

    python -m benchmarks.agreement [--scale 0.1]

NLTK is no dependency. Install it into this environment, or into any other and name its Python with --nltk-python.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks import labelled, support
from benchmarks.peers.ours import sign_in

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


def seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def beside_nltk(items: int, nltk_python: str, folder: Path) -> dict[str, object]:
    """Both start from (item, annotator, label) triples in memory. Ours include AC1 and the intervals."""
    from agreement.stats.measuring import measure
    from agreement.stats.ratings import Scale, count_patterns
    from agreement.stats.weights import TABLE_3

    chance = random.Random(1)
    triples = [
        (f"item-{item}", f"annotator-{number}", label)
        for item in range(items)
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
    theirs = json.loads(subprocess.check_output([nltk_python, "-c", NLTK, table, json.dumps(TABLE_3)]))
    their_script_seconds = time.perf_counter() - began
    values = ours()
    assert all(abs(value - values[name]) < 1e-9 for name, value in theirs["values"].items()), (theirs, values)
    our_seconds = sorted(seconds(ours) for _ in range(3))[1]
    command = [sys.executable, "-m", "cltc", "agreement", table, "--json"]
    return {
        "coefficients_seconds": round(our_seconds, 3),
        "nltk_seconds": round(theirs["seconds"], 3),
        "times_faster": round(theirs["seconds"] / our_seconds, 1),
        "command_seconds": round(seconds(lambda: subprocess.run(command, check=True, capture_output=True)), 2),
        "nltk_script_seconds": round(their_script_seconds, 2),
    }


def report_page(scale: float, folder: Path) -> dict[str, object]:
    """Time the page and the API on a real server. Only the first view of the page works out every interval."""

    from tests.support.site import Site

    with closing(Site(folder / "site", os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", ""))) as site:
        site.python(f"from benchmarks.labelled import fill; fill({scale})")
        site.serve(stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        client = sign_in(site.url, "supervisor", labelled.PASSWORD)

        def times(path: str) -> list[float]:
            return [seconds(lambda: client.call("GET", path)) for _ in range(7)]

        one_topic = times("/projects/1/agreement/?topic=1")  # and loads NumPy and SciPy
        page = times("/projects/1/agreement/")
        counted = client.call("GET", "/api/projects/1/agreement/?by=overall").json()["rows"][0]["items"]
        return {
            "page_items": counted,
            "page_first_ms": round(page[0] * 1000),
            "page": support.percentiles(page[1:]),
            "page_one_topic": support.percentiles(one_topic[1:]),
            "api_both_subsets": support.percentiles(times("/api/projects/1/agreement/")),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full size, 150,000 items")
    parser.add_argument("--nltk-python", default=sys.executable)
    options = parser.parse_args()
    items = round(labelled.TOPICS * labelled.ROUND_SIZE * options.scale)
    with tempfile.TemporaryDirectory() as folder:
        figures = beside_nltk(items, options.nltk_python, Path(folder))
        figures |= report_page(options.scale, Path(folder))
    support.record("agreement", {"items": items, **figures})


if __name__ == "__main__":
    main()
