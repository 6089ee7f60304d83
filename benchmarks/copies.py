"""Import every file in CLTC_DATA/news, account for each record, and count the copies that were found.

python -m benchmarks.copies [--read 50] [--set reuters]

`--read` prints how a seeded sample of the inexact copies differ from the first of their groups.
"""

import argparse
import difflib
import gzip
import json
import os
import random
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.support import record
from tests.support.site import Site

PAIRS = """
import json
from corpus.models import Article, Batch

articles = Batch.objects.latest("pk").articles.in_bulk()
firsts = Article.objects.in_bulk({article.copy_of for article in articles.values() if article.copy_of})
pairs = [(firsts[article.copy_of], article) for _, article in sorted(articles.items()) if article.copy_of]
print(json.dumps([[(one.uid, " ".join(one.text.split())) for one in pair] for pair in pairs]))
"""


def differences(first: str, second: str) -> list[str]:
    joint = " " if first.isascii() else ""
    one, other = (text.split() if joint else list(text) for text in (first, second))
    edits = difflib.SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return [f"{joint.join(one[a:b])} → {joint.join(other[c:d])}" for kind, a, b, c, d in edits if kind != "equal"]


def main(read: int, chosen: str) -> None:
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as home, closing(Site(Path(home), CLTC_PROCESSES="")) as site:
        for path in sorted(Path(os.environ["CLTC_DATA"], "news").glob("*.jsonl.gz")):
            name = path.name.removesuffix(".jsonl.gz")
            counts = json.loads(site.run("import", path, "--json", check=False).stdout)
            assert sum(counts.values()) == len(gzip.decompress(path.read_bytes()).splitlines()), name
            pairs = json.loads(site.python(PAIRS))
            inexact = [(first, copy) for first, copy in pairs if first[1] != copy[1]]
            figures[name] = counts | {"copies": len(pairs), "inexact_copies": len(inexact)}
            for first, copy in random.Random(1).sample(inexact, min(read, len(inexact)) if name == chosen else 0):
                print(first[0], copy[0], differences(first[1], copy[1]))
    record("copies", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Import the news files, and count their copies.")
    parser.add_argument("--read", type=int, default=0, help="how many inexact copies to print")
    parser.add_argument("--set", default="reuters", dest="chosen", help="the file that they come from")
    main(**vars(parser.parse_args()))
