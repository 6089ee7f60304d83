"""Time and memory of `cltc link build` and `cltc link run`, as a user calls them."""

import os
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil

from benchmarks.links import wiki
from linking.shelf import Shelf

ARTICLE_BYTES = 2048
ARTICLES = {"ours": 5000, "nthu": 1000}


def _command(*arguments: object) -> dict[str, float]:
    """Run `cltc link` on one core. Private memory leaves out the mapped files, which the system can drop."""
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    environment = os.environ | threads | {"CLTC_HOME": str(wiki.HOME)}
    command = [sys.executable, "-m", "cltc", "link", *map(str, arguments)]
    began, resident, private, cpu = time.monotonic(), 0, 0, 0.0
    with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            memory, cpu = process.memory_info(), sum(process.cpu_times()[:2])
            resident, private = max(resident, memory.rss), max(private, memory.rss - memory.shared)
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(process.returncode)
    figures = {"seconds": time.monotonic() - began, "cpu_seconds": cpu, "resident_mb": resident / 1e6}
    return {name: round(figure, 1) for name, figure in (figures | {"private_mb": private / 1e6}).items()}


def _articles(count: int) -> Path:
    long = [page for page in wiki.read("tests") if len(page["text"].encode()) >= ARTICLE_BYTES]
    texts = ((page, page["text"].encode()[:ARTICLE_BYTES].decode(errors="ignore")) for page in cycle(long))
    rows = enumerate(islice(texts, count))
    return wiki.write("articles", ({"id": n, "lang": p["lang"], "title": p["title"], "text": t} for n, (p, t) in rows))


def measure(times: int) -> dict[str, Any]:
    name = f"times-{times}"
    pages = wiki.write(name, wiki.multiplied(times))
    figures: dict[str, Any] = {"build": _command("build", name, pages)}
    pages.unlink()
    shelf = Shelf(wiki.HOME)
    figures["index"] = {key: shelf.describe(name)[key] for key in ("pages", "links", "mentions", "bytes")}
    for method, count in ARTICLES.items():
        run = _command("run", name, _articles(count), "--method", method)
        figures[method] = run | {"articles_a_second": round(count / run["seconds"])}
    shelf.delete(name)
    return figures
