import gzip
import io
import tarfile
import zipfile
import zlib

import pytest

from corpus.formats import Note, limits, list_files
from corpus.formats.files import read_lines
from jobs.errors import UserError

pytestmark = pytest.mark.once


def articles(count, text="Rain"):
    return "".join(f'{{"id": "{number}", "text": "{text} {number}"}}\n' for number in range(count))


def archive(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return saved.getvalue()


def test_a_cut_off_gzip_keeps_every_whole_record_and_says_where_it_ended(read):
    packed = gzip.compress(articles(20_000).encode())
    cut = packed[: len(packed) // 2]
    whole = zlib.decompressobj(31).decompress(cut).count(b"\n")
    reading = read("a.jsonl.gz", cut)
    assert reading.ids == [str(number) for number in range(whole)]
    assert reading.refusal.line == whole + 1
    assert "cut off" in reading.refusal.cause


def test_a_wrong_checksum_is_reported(read):
    damaged = gzip.compress(articles(3).encode())[:-8] + bytes(8)
    assert "damaged" in read("a.gz", damaged).refusal.cause


def test_undecodable_bytes_cost_only_their_record(read):
    reading = read("a.jsonl", articles(3).encode().replace(b"Rain 1", b"caf\xe9"))
    assert (reading.ids, reading.refusal.line) == (["0", "2"], 2)
    assert "--encoding" in reading.refusal.cause


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-16", "utf-16-le"])
def test_another_encoding_is_never_guessed_and_works_when_named(read, save, encoding):
    content = articles(500, "今天下雨").encode(encoding)
    unnamed = read("a.jsonl", content)
    assert unnamed.records == []
    assert "--encoding" in unnamed.rejects[0].cause
    assert len(unnamed.rejects) <= 11
    assert read("a.jsonl", content, encoding=encoding).records[499].text == "今天下雨 499"
    with pytest.raises(UserError, match="--encoding"):
        list(read_lines(save("a.jsonl", content)))


def test_a_line_past_the_limit_stops_the_file(read):
    reading = read("a.jsonl", articles(2) + "x" * (limits.LINE_CHARACTERS + 200_000))
    assert (reading.ids, reading.refusal.line) == (["0", "1"], 3)
    assert "limit of 8,000,000" in reading.refusal.cause


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.gz", gzip.compress),
        ("a.zip", lambda content: archive({"a.jsonl": content})),
        ("a.zip", lambda content: archive({"a.gz": gzip.compress(content)})),
    ],
)
def test_expansion_past_the_limit_is_refused(read, monkeypatch, name, pack):
    monkeypatch.setattr(limits, "EXPANSION_FLOOR", 100_000)
    assert "expands" in read(name, pack(articles(1).encode() + b"\n" * 1_000_000)).refusal.cause


def test_an_archive_is_read_in_place(read, save):
    content = archive(
        {
            "../../escaped.jsonl": articles(1),
            "corpus/data/month.gz": gzip.compress(b'<DOC id="B"><TEXT>Rain</TEXT></DOC>'),
            "corpus/docs/stats.txt": "Statistics",
            "__MACOSX/._month.gz": "junk",
            "inner.zip": archive({"a.txt": "Rain"}),
        }
    )
    reading = read("a.zip", content, name="upload.zip")
    assert reading.ids == ["0", "B"]
    assert [note.file for note in reading.notes] == ["upload.zip/corpus/docs"]
    assert reading.refusal.file == "upload.zip/inner.zip"
    assert not (save("a.zip", content).parents[2] / "escaped.jsonl").exists()
    assert "cut off" in read("a.zip", content[:200]).refusal.cause


def test_a_tar_archive_is_named(read):
    with tarfile.open(fileobj=(saved := io.BytesIO()), mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("month"))
    assert "packed with tar" in read("corpus.tgz", saved.getvalue()).refusal.cause


def test_an_external_entity_stays_text(read, save):
    secret = save("secret", "hidden")
    content = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n<DOC id="A"><TEXT>See &x;</TEXT></DOC>'
    assert read("a.xml", content).records[0].text == "See &x;"


def test_a_corpus_folders_paperwork_is_passed_over_with_a_note(tmp_path):
    for name in (
        "data/xin/month.gz",
        "docs/stats",
        "docs/more",
        "dtd/e.dtd",
        "0readme.txt",
        ".DS_Store",
        "x/docs/a.txt",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "data/loop").symlink_to(tmp_path)
    found = list(list_files([tmp_path, tmp_path / "data/xin"]))
    assert [item.file for item in found if isinstance(item, Note)] == [
        str(tmp_path / name) for name in ("0readme.txt", "docs", "dtd")
    ]
    files = [item for item in found if not isinstance(item, Note)]
    assert files == [tmp_path / "data/xin/month.gz", tmp_path / "x/docs/a.txt"]


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"])
def test_a_picture_or_pdf_is_not_taken_for_text_in_another_encoding(read, content):
    assert "no known format" in read("scan", content).refusal.cause
