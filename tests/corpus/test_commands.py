import json

import pytest
from click.testing import CliRunner

from corpus import commands
from corpus.models import Article

RECORDS = [{"id": "A", "title": "河流", "text": "第一段。\n第二段。", "date": "1995-01-08"}, "{broken"]


@pytest.fixture
def cltc(db):
    return lambda command, *args: CliRunner().invoke(command, list(map(str, args)), catch_exceptions=False)


def test_import_gives_counts_and_names_each_reject(cltc, write, tmp_path):
    path = write("a.jsonl", RECORDS)
    done = cltc(commands.import_, path, "--json", "--rejects", tmp_path / "rejects.csv")
    assert (done.exit_code, json.loads(done.stdout)) == (1, {"imported": 1, "already_present": 0, "rejected": 1})
    assert done.stderr.startswith(f"{path}:2: ")
    assert f"rejected,{path},2," in (tmp_path / "rejects.csv").read_text()

    found = json.loads(cltc(commands.search, "第二", "--json").stdout)
    assert found == {
        "total": 1,
        "hits": [{"id": "A", "lang": "zh", "title": "河流", "score": found["hits"][0]["score"]}],
    }
    assert cltc(commands.search, "第二", "--from", "1995-01-09").stdout == ""
    assert cltc(commands.reindex).stdout.startswith("1 ")


def test_a_dry_run_prints_the_articles_and_stores_nothing(cltc, write):
    done = cltc(commands.import_, write("a.jsonl", RECORDS), "--dry-run")
    assert json.loads(done.stdout) == RECORDS[0] | {"lang": "zh", "source": "", "type": ""}
    assert (done.exit_code, Article.objects.count()) == (1, 0)


def test_a_common_reject_does_not_hide_a_rare_one(cltc, write):
    lines = cltc(commands.import_, write("a.jsonl", ["{broken"] * 70 + [{"text": ""}])).stderr.splitlines()
    assert len(lines) == 12
    assert "neither a title nor a text" in lines[10]
    assert lines[11].startswith("… and 60 more")
