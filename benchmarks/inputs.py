"""Seeded inputs of any size, recombined from the paragraphs in CLTC_DATA/news. They serve for timing only.

python -m benchmarks.inputs 180000 [--seed 1] [--chinese 0.5] [--bytes 2000]
"""

import argparse
import csv
import datetime
import gzip
import html
import json
import os
import random
import re
import tempfile
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

ARTICLES_PER_FILE = 5000
COPY_SHARE = 0.02
_SOURCES = {"zh": ("xin_cmn", "cna_cmn"), "en": ("xin_eng", "afp_eng")}
_SETS = {"zh": ("sogou", "taiwan"), "en": ("reuters", "bbc")}


class Article(NamedTuple):
    id: str
    lang: str
    title: str
    paragraphs: list[str]


Writer = Callable[[Path, Iterator[Article]], None]


def articles(count: int, *, seed: int = 1, chinese: float = 0.5, size: int = 2000) -> Iterator[Article]:
    """Yield articles of about `size` bytes, a month of one source at a time. Each draws on one section's paragraphs."""
    chance = random.Random(seed)
    in_chinese = round(count * chinese)
    for lang, total in (("zh", in_chinese), ("en", count - in_chinese)):
        sections = _sections(lang)
        weights = [len(section) for section in sections]
        paragraphs: list[str] = []
        for number in range(total):
            file, position = divmod(number, ARTICLES_PER_FILE)
            month, source = divmod(file, 2)
            day = datetime.date(1995 + month // 12, month % 12 + 1, position * 28 // ARTICLES_PER_FILE + 1)
            if not paragraphs or chance.random() >= COPY_SHARE:
                paragraphs = _draw(chance, chance.choices(sections, weights)[0], size * chance.uniform(0.5, 1.5))
            title = paragraphs[0][:18] if lang == "zh" else " ".join(paragraphs[0].split()[:8])
            yield Article(f"{_SOURCES[lang][source].upper()}_{day:%Y%m%d}.{position:04d}", lang, title, paragraphs)


def gigaword(count: int, *, seed: int = 1, chinese: float = 0.5, size: int = 2000) -> Path:
    """Return a folder of gzipped Gigaword files with `count` articles."""
    return kept(gigaword_files, count, seed=seed, chinese=chinese, size=size)


def kept(write: Writer, count: int, **shape: Any) -> Path:
    """Return a folder that `write` has filled with `articles(count, **shape)`. It is written once and then kept."""
    folder = Path(tempfile.gettempdir(), "cltc-inputs", "-".join(map(str, (write.__name__, count, *shape.values()))))
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        aside = Path(tempfile.mkdtemp(dir=folder.parent))
        write(aside, articles(count, **shape))
        aside.rename(folder)
    return folder


def gigaword_files(folder: Path, stream: Iterator[Article]) -> None:
    for name, month in groupby(stream, lambda article: article.id[:14].lower()):
        with gzip.open(folder / f"{name}.gz", "wt", encoding="utf-8", compresslevel=1) as file:
            file.writelines(map(_record, month))


def one_table(folder: Path, stream: Iterator[Article]) -> None:
    with (folder / "articles.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(["headline", "content"])
        csv.writer(file).writerows((f"{one.title} {one.id}", "\n".join(one.paragraphs)) for one in stream)


def text_files(folder: Path, stream: Iterator[Article]) -> None:
    for article in stream:
        (folder / f"{article.id}.txt").write_text("\n\n".join([article.title, *article.paragraphs]), encoding="utf-8")


def one_template(folder: Path, stream: Iterator[Article]) -> None:
    """The worst case for finding copies: every article is the same notice, about another name."""
    notice = "\n".join(next(stream).paragraphs)
    with (folder / "notices.jsonl").open("w", encoding="utf-8") as file:
        for article in stream:
            name = " ".join(filter(str.isalpha, article.title.split()))
            print(json.dumps({"id": article.id, "text": f"{name} said so. {notice}"}), file=file)


def _draw(chance: random.Random, section: list[str], size: float) -> list[str]:
    paragraphs = []
    while size > 150 or not paragraphs:
        paragraphs.append(chance.choice(section))
        size -= len(paragraphs[-1].encode())
    return paragraphs


@cache
def _sections(lang: str) -> list[list[str]]:
    sections = defaultdict(set)
    for name in _SETS[lang]:
        with gzip.open(Path(os.environ["CLTC_DATA"], "news", f"{name}.jsonl.gz"), "rt", encoding="utf-8") as file:
            for article in map(json.loads, file):
                for paragraph in re.split(r"\n(?=\s)|(?<=。)\s", article["text"]):
                    plain = " ".join(re.sub(r"[\x00-\x1f]|&nbsp;?", " ", paragraph).split())
                    if 90 <= len(plain.encode()) <= 900:
                        sections[name, article.get("topic")].add(plain)
    return [sorted(paragraphs) for paragraphs in sections.values() if len(paragraphs) >= 200]


def _record(article: Article) -> str:
    body = "".join(_wrapped(paragraph, article.lang) for paragraph in article.paragraphs)
    headline = html.escape(article.title, quote=False)
    return (
        f'<DOC id="{article.id}" type="story" >\n<HEADLINE>\n{headline}\n</HEADLINE>\n<TEXT>\n{body}</TEXT>\n</DOC>\n'
    )


@cache
def _wrapped(paragraph: str, lang: str) -> str:
    lines = re.findall(r".{1,30}", paragraph) if lang == "zh" else textwrap.wrap(paragraph, 72, break_on_hyphens=False)
    return "<P>\n" + html.escape("\n".join(lines), quote=False) + "\n</P>\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write Gigaword files for timing, and print their folder.")
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chinese", type=float, default=0.5, help="share of Chinese articles")
    parser.add_argument("--bytes", type=int, default=2000, dest="size", help="mean size of an article")
    print(gigaword(**vars(parser.parse_args())))
