"""Time `cltc export`, the Releases job and `cltc project import` on a project of over 120,000 labelled articles.

python -m benchmarks.export [--scale 0.1]

Set DATABASE_URL to time PostgreSQL. The small project is exported twice: from a store that holds only its articles,
and from the full one.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import labelled
from benchmarks.support import FOLDER, record
from corpus.formats import Record, read_articles
from tests.support.site import CLTC, Site

SMALL = 1000
# Topics share articles, so it takes this many times the paper's 150 to label 120,000 different ones.
TOPIC_SCALE = 1.45
# What a worker does for the Releases page.
BUILD_ARCHIVE = f"""
from jobs import console
console.open_site()
from annotation.models import Project
from jobs import queueing
release = Project.objects.get(name={labelled.PROJECT!r}).releases.create(number=1, options={{}})
console.run(queueing.start("export", foreground=True, release_id=release.pk))
"""


def timed(site: Site, *command: object) -> dict[str, float]:
    started = time.perf_counter()
    env = site.env | {"DJANGO_SETTINGS_MODULE": "cltc.settings"}
    process = subprocess.Popen(list(map(str, command)), env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return {
        "seconds": round(time.perf_counter() - started, 2),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 2),
        "peak_mb": usage.ru_maxrss // 1024,
    }


def measure(site: Site, scale: float, scratch: Path) -> dict[str, object]:
    def export(project: str, *options: str) -> dict[str, float]:
        shutil.rmtree(scratch / "release", ignore_errors=True)
        return timed(site, *CLTC, "export", project, scratch / "release", *options)

    def articles(count: int, seed: int) -> str:
        """Made in another process, since a child's peak memory starts at its parent's."""
        return site.python(f"from benchmarks import inputs; print(inputs.gigaword({count}, seed={seed}))").strip()

    site.run("import", small := articles(SMALL, seed=2))
    ids = [record.id for record in read_articles(small) if isinstance(record, Record)]
    (scratch / "small").write_text("".join(f"{number % 5} 0 {id} 1\n" for number, id in enumerate(ids)))
    site.run("project", "import", scratch / "small")
    figures: dict[str, object] = {"small_project_small_store": export("small")}
    site.run("import", articles(round(labelled.ARTICLES * scale), seed=1))
    site.python(f"from benchmarks import labelled; labelled.fill({TOPIC_SCALE * scale})")
    figures["small_project_large_store"] = export("small")
    figures["every_format_with_annotators"] = export(labelled.PROJECT, "--format", "all", "--annotators")
    figures["xml"] = export(labelled.PROJECT)
    figures["xml_as_zip"] = timed(site, sys.executable, "-c", BUILD_ARCHIVE)
    figures["jsonl"] = export(labelled.PROJECT, "--format", "jsonl")
    counts = json.loads((scratch / "release" / "manifest.json").read_bytes())["counts"]
    figures |= {"articles": counts["articles"], "final_labels": sum(counts["labels"].values())}
    figures["read_back"] = timed(site, *CLTC, "project", "import", scratch / "release", "--name", "again")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full size")
    scale = parser.parse_args().scale
    server = os.environ.get("DATABASE_URL", "")
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=FOLDER) as scratch,
        closing(Site(Path(scratch, "home"), server, CLTC_PROCESSES="2")) as site,
    ):
        record(f"export-{'postgresql' if server else 'sqlite'}", measure(site, scale, Path(scratch)))


if __name__ == "__main__":
    main()
