"""The MDN wiki, and the smaller and larger wikis that are made from it."""

import gzip
import os
import random
import string
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from benchmarks.support import FOLDER

HOME = FOLDER / "links"
SOURCE_LANGUAGES = ("zh", "ja")
EDICT = Path(os.environ.get("CLTC_EDICT", "/usr/share/edict/edict"))

Page = dict[str, Any]


class Split(NamedTuple):
    name: str
    pages: list[Page]
    tests: list[Page]


@cache
def read(name: str) -> list[Page]:
    with gzip.open(Path(os.environ["CLTC_DATA"], "links", "mdn", f"{name}.jsonl.gz")) as lines:
        return [orjson.loads(line) for line in lines]


def write(name: str, pages: Iterable[Page]) -> Path:
    HOME.mkdir(parents=True, exist_ok=True)
    with (path := HOME / f"{name}.jsonl").open("wb") as file:
        file.writelines(orjson.dumps(page) + b"\n" for page in pages)
    return path


def test_split() -> Split:
    return Split("tests", read("pages"), read("tests"))


def development_split() -> Split:
    """Make test pages as the real ones were made: with three targets or more, and absent in every language."""
    pages = read("pages")
    english = {page["id"]: page["id"] if page["lang"] == "en" else page["english"] for page in pages}
    paired = [page for page in pages if page["lang"] != "en" and page["english"] and page["links"]]
    held = random.Random(0).sample(paired, 600)
    absent = {page["english"] for page in held}
    tests = []
    for page in held:
        links = [link | {"target": english.get(link["target"])} for link in page["links"]]
        gold = [link for link in links if link["target"] and link["target"] not in absent]
        if len({link["target"] for link in gold}) >= 3:
            tests.append({key: page[key] for key in ("id", "lang", "title", "text")} | {"gold": gold})
    return Split("development", [page for page in pages if english[page["id"]] not in absent], tests)


def smaller(split: Split, chinese_pages: int) -> Split:
    """Keep the English wiki and a few Chinese pages. A link to a page that is gone leads to its English one."""
    english = {page["id"]: page["english"] for page in split.pages if page["lang"] == "zh" and page["english"]}
    kept = random.Random(0).sample([page for page in split.pages if page["lang"] == "zh"], chinese_pages)
    chinese = [
        page | {"links": [link | {"target": english.get(link["target"], link["target"])} for link in page["links"]]}
        for page in kept
    ]
    pages = [page for page in split.pages if page["lang"] == "en"] + chinese
    return Split(f"{split.name}-{chinese_pages}", pages, [page for page in split.tests if page["lang"] == "zh"])


def multiplied(times: int) -> Iterator[Page]:
    """Yield the wiki and copies of it in shifted alphabets, so that its vocabulary grows as fast as its size."""
    han = "".join(map(chr, range(0x4E00, 0xA000)))
    alphabets = (string.ascii_lowercase, string.ascii_uppercase, han)
    for copy in range(times):
        shift = str.maketrans("".join(alphabets), "".join(letters[copy:] + letters[:copy] for letters in alphabets))
        for page in read("pages"):
            yield page | {
                "id": f"{copy}-{page['id']}",
                "english": page.get("english") and f"{copy}-{page['english']}",
                "title": page["title"].translate(shift),
                "text": page["text"].translate(shift),
                "categories": [name.translate(shift) for name in page["categories"]],
                "links": [link | {"target": f"{copy}-{link['target']}"} for link in page["links"]],
            }
