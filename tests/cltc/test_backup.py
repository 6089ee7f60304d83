"""Backups, and the stored formats that every later version must open."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from cltc.backup import restoring
from jobs.errors import Conflict, UserError

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


def rows(archive, table):
    with zipfile.ZipFile(archive) as files:
        columns, *values = map(json.loads, files.read(f"tables/{table}.jsonl").splitlines())
    return [dict(zip(columns, row, strict=True)) for row in values]


def labels_in(release):
    with zipfile.ZipFile(release) as files:
        return files.read("labels.jsonl")


def test_a_backup_of_format_1_opens_whole(site, tmp_path):
    site.run("restore", FIXTURES / "backup.zip")
    site.run("backup", tmp_path / "again.zip")
    with zipfile.ZipFile(FIXTURES / "backup.zip") as old, zipfile.ZipFile(tmp_path / "again.zip") as new:
        tables = json.loads(old.read("manifest.json"))["rows"]
        files = [name for name in old.namelist() if name.startswith("files/")]
        assert files
        assert [new.read(name) for name in files] == [old.read(name) for name in files]
    assert tables["annotation_label"] > 100
    for table in tables.keys() - {"corpus_chunk"}:  # Rebuilding the index changes the chunks' revisions.
        before, after = rows(FIXTURES / "backup.zip", table), rows(tmp_path / "again.zip", table)
        assert len(after) >= len(before)
        assert all(one.items() <= other.items() for one, other in zip(before, after, strict=False)), table

    site.run("export", "Sample project", tmp_path / "release")
    assert (tmp_path / "release" / "labels.jsonl").read_bytes() == labels_in(FIXTURES / "release.zip")
    assert json.loads(site.run("search", "台风", "--json").stdout)["total"] == 10


def test_a_release_of_format_1_opens_whole(site, tmp_path):
    site.run("project", "import", FIXTURES / "release.zip", "--name", "Old")
    site.run("export", "Old", tmp_path / "release")
    assert (tmp_path / "release" / "labels.jsonl").read_bytes() == labels_in(FIXTURES / "release.zip")


def test_overwriting_keeps_what_it_replaces_and_takes_a_backup_that_was_packed_again(site, tmp_path):
    shutil.unpack_archive(FIXTURES / "backup.zip", tmp_path / "unpacked" / "backup")
    packed_again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "unpacked")
    site.run("user", "add", "earlier")
    (site.home / "notes").mkdir()
    site.run("restore", packed_again, "--overwrite")
    assert (site.home / "releases" / "1.zip").read_bytes() == (FIXTURES / "release.zip").read_bytes()
    assert (site.home / "notes").is_dir()
    assert ("earlier",) not in site.query("SELECT username FROM auth_user")
    (replaced,) = site.home.glob("before-restore-*.zip")
    assert [user["username"] for user in rows(replaced, "auth_user")] == ["earlier"]


def restore(path):
    restoring.restore(path, overwrite=False, report=lambda done, total: None)


def test_restoring_refuses_a_site_with_data(cast):
    with pytest.raises(Conflict, match="--overwrite"):
        restore(FIXTURES / "backup.zip")


@pytest.mark.parametrize("harm", [lambda whole: whole[:-500], lambda whole: whole[:9000] + bytes(50) + whole[9050:]])
def test_a_damaged_backup_is_refused_before_anything_is_touched(tmp_path, harm):
    (tmp_path / "backup.zip").write_bytes(harm((FIXTURES / "backup.zip").read_bytes()))
    with pytest.raises(UserError, match="damaged"):
        restore(tmp_path / "backup.zip")


@pytest.mark.parametrize(
    "harm", [lambda lines: lines[:-1], lambda lines: [line.rpartition(",")[0] + "]\n" for line in lines]]
)
def test_a_backup_that_lost_a_row_or_a_column_is_refused_too(tmp_path, harm):
    shutil.unpack_archive(FIXTURES / "backup.zip", tmp_path / "unpacked")
    labels = tmp_path / "unpacked" / "tables" / "annotation_label.jsonl"
    labels.write_text("".join(harm(labels.read_text().splitlines(keepends=True))))
    with pytest.raises(UserError, match="damaged"):
        restore(Path(shutil.make_archive(tmp_path / "again", "zip", tmp_path / "unpacked")))


@pytest.mark.parametrize("news", [{"format": 2}, {"migrations": [["annotation", "9999_later"]]}])
def test_a_backup_from_a_later_version_is_refused(tmp_path, news):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 1, "migrations": [], "rows": {}} | news))
    with pytest.raises(UserError, match="newer CLTC"):
        restore(tmp_path / "backup.zip")
