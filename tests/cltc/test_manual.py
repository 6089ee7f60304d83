"""Every `cltc` command that the manual shows runs, on the demo and on small files of the names that it uses."""

import bz2
import gzip
import json
import re
import shlex
import shutil

import openpyxl
import pytest
from click.testing import CliRunner

from cltc.cli import cli
from cltc.demo import building
from tests.support.site import ROOT, SAMPLE

pytestmark = [pytest.mark.once, pytest.mark.django_db(transaction=True)]

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need a site of their own, which other tests give them. Here they are only parsed.
WHOLE_SITE = {"serve", "demo", "restore", "user"}


def commands():
    for page in PAGES:
        for block in re.findall(r"^```\w*\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
            for line in re.findall(r"^(?:\$ )?cltc (.*?)(?: > \S+)?$", block, re.MULTILINE):
                yield shlex.split(line, comments=True)


def cltc(*args):
    done = CliRunner().invoke(cli, args, catch_exceptions=False)
    assert done.exit_code == 0, (args, done.output)
    return done.stdout


def dump(lang, pages):
    page = "<page><title>{}</title><ns>0</ns><id>{}</id><revision><text>{}</text></revision></page>"
    body = "".join(page.format(title, number, text) for number, (title, text) in enumerate(pages.items(), 1))
    return bz2.compress(f'<mediawiki xml:lang="{lang}">{body}</mediawiki>'.encode())


def write_files(folder):
    shutil.copytree(SAMPLE / "data", folder / "gigaword" / "data")
    shutil.copy(SAMPLE / "topics.qrels", folder)
    topics = {line.split()[2]: line.split()[0] for line in (SAMPLE / "topics.qrels").read_text().splitlines()}
    articles = map(json.loads, cltc("import", "gigaword", "--dry-run").splitlines())
    lines = "\n".join(
        json.dumps(one | {"topic": topics[one["id"]]}) for one in articles if one["id"] in topics
    ).encode()
    workbook = openpyxl.Workbook()
    for row in (["item", "first", "second"], [1, "Y", "Y"], [2, "N", "U"]):
        workbook.active.append(row)
    workbook.save(folder / "labels.xlsx")
    files = {
        "articles.jsonl": lines,
        "articles.jsonl.gz": gzip.compress(lines),
        "news.csv": b"id,title,text\nA1,Rivers,The river is cleaner.\n",
        "re0.mat": ("20 20 40\n" + "".join(f"{n + 1} 2 {(n + 1) % 20 + 1} 1\n" for n in range(20))).encode(),
        "re0.mat.rclass": b"a\n" * 10 + b"b\n" * 10,
        "zhwiki-latest-pages-articles.xml.bz2": dump("zh", {"台风": "一种[[风暴]]。", "风暴": "如[[台风]]。"}),
        "enwiki-latest-pages-articles.xml.bz2": dump("en", {"Typhoon": "A [[Storm]].", "Storm": "A [[Typhoon]]."}),
        "zhwiki-latest-langlinks.sql.gz": gzip.compress(
            b"INSERT INTO `langlinks` VALUES (1,'en','Typhoon'),(2,'en','Storm');\n"
        ),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)


def test_the_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    building.build()
    write_files(tmp_path)
    shown = list(commands())
    assert len(shown) > 25
    for name, *args in shown:
        cltc(name, *args, *(["--help"] if name in WHOLE_SITE else []))


def test_the_links_between_pages_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], page.name
