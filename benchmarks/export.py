"""Time `cltc export`, the Releases job and `cltc project import` on a project of over 120,000 labelled articles.

python -m benchmarks.export

It works on a copy of the large site. Set DATABASE_URL and REDIS_URL to time PostgreSQL. A small project is exported
from that store and from one that holds only its own articles.
"""

import json
import sys

from benchmarks import labelled
from benchmarks.commands import DATABASE, cost, new_site
from benchmarks.large_site import large_site, serve_quietly
from benchmarks.load import waits
from benchmarks.support import record
from tests.support.crowd import Crowd
from tests.support.site import CLTC, OPEN_SITE, Site

# Topics share articles, so it takes more than the paper's 150 to label 120,000 different ones.
LARGE = labelled.Shape("To release", 218, 1, labelled.ROUND_SIZE)
SMALL = labelled.Shape("Small", 5, 1, 200)
# What a worker does for the Releases page.
BUILD_ARCHIVE = f"""
from annotation.models import Project
from jobs import console, queueing
release = Project.objects.get(name={LARGE.name!r}).releases.create(number=1, options={{}})
console.run(queueing.start("export", foreground=True, release_id=release.pk))
"""


def export(site: Site, project: str, folder: str, *options: str) -> dict[str, float]:
    return cost(site, *CLTC, "export", project, site.home.parent / folder, *options)


def measure(site: Site) -> dict[str, object]:
    for shape in (LARGE, SMALL):
        site.python(f"from benchmarks.labelled import Shape, project_of; project_of({shape!r})")
    figures: dict[str, object] = {"small_project_large_store": export(site, SMALL.name, "small")}
    with new_site() as other:
        other.run("project", "import", site.home.parent / "small")
        figures["small_project_small_store"] = export(other, SMALL.name, "small")

    figures["jsonl"] = export(site, LARGE.name, "jsonl", "--format", "jsonl")
    figures["xml_as_zip"] = cost(site, sys.executable, "-c", OPEN_SITE + BUILD_ARCHIVE)
    figures["xml"] = export(site, LARGE.name, "xml")
    figures["every_format_with_annotators"] = export(site, LARGE.name, "all", "--format", "all", "--annotators")
    release = site.home.parent / "jsonl"
    counts = json.loads((release / "manifest.json").read_bytes())["counts"]
    figures |= {"articles": counts["articles"], "final_labels": sum(counts["labels"].values())}

    seats = Crowd.sign_in(site)
    serve_quietly(site)
    with Crowd(site, seats, pause=0.5) as crowd:
        figures["read_back"] = cost(site, *CLTC, "project", "import", release, "--name", "Again")
    return figures | {"labelling_meanwhile": waits(crowd)}


if __name__ == "__main__":
    with large_site() as kept, new_site(template=kept) as copy:
        record(f"export-{DATABASE}", measure(copy))
