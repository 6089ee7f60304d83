"""Read labels from elsewhere: a release, as a folder or a zip archive, or a file of TREC or TDT judgments."""

import hashlib
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from corpus.formats import limits
from corpus.formats.files import DAMAGE, UNDECODABLE, Source, expands_too_far, expansion_allowed
from corpus.formats.judgments import GRADES, read_judgments
from jobs.errors import UserError
from releases import zips
from releases.contents import FORMAT_VERSION, FinalLabel, ReleasedArticle, ReleasedTopic
from releases.output import MANIFEST

Row = TypeVar("Row")
Folder = Path | zipfile.Path

READ_BACK = ("topics.jsonl", "labels.jsonl", "articles.jsonl", "copies.jsonl")
SAFE_PATH = re.compile(r"\w[\w.-]{0,199}(/\w[\w.-]{0,199}){0,4}", re.ASCII)
JUDGMENTS_NAME = re.compile(r"qrel|topic_rel", re.I)
ESCAPED_NUL = re.compile(r"(?<!\\)(\\\\)*\\u0000")  # PostgreSQL stores no NUL.
LONGEST_NAME = 200
LARGEST_MANIFEST = 512 * limits.MEGABYTE


class Heading(msgspec.Struct):
    """What the manifest of every format version begins with."""

    format: Literal["cltc-release"]
    format_version: int


class Settings(msgspec.Struct):
    name: str
    guidelines: str
    distances: dict[str, Annotated[float, msgspec.Meta(ge=0, le=10**6)]]


class Manifest(msgspec.Struct):
    project: Settings
    sha256: dict[str, str]


@dataclass
class Incoming:
    """A corpus to be made a project. `folder` is None for bare judgments, which name articles by id alone."""

    name: str
    topics: list[ReleasedTopic]
    labels: list[FinalLabel]
    guidelines: str = ""
    distances: dict[str, float] = field(default_factory=dict)
    folder: Folder | None = None

    def articles(self) -> Iterator[ReleasedArticle]:
        if self.folder is not None:
            for name in ("articles.jsonl", "copies.jsonl"):
                yield from (article for _, article in _rows(self.folder, name, ReleasedArticle))


@contextmanager
def opened(path: Path, *, shown: str = "", encoding: str | None = None, verify: bool = True) -> Iterator[Incoming]:
    """Read whatever `path` is. `shown` is what to call an uploaded file."""
    if not path.exists():
        raise UserError("%(path)s does not exist.", path=path)
    shown = shown or path.resolve().name
    if path.is_dir():
        if (path / MANIFEST).exists():
            yield _release(path, verify)
        elif files := sorted(file for file in path.iterdir() if file.is_file() and JUDGMENTS_NAME.search(file.name)):
            yield _judgments(files, shown, encoding)
        else:
            raise _not_a_release(shown)
    elif Source.at(path, name=shown).first_bytes(2) == b"PK":
        with _archive(path, shown) as folder:
            yield _release(folder, verify)
    else:
        yield _judgments([path], shown, encoding)


@contextmanager
def _archive(path: Path, shown: str) -> Iterator[Folder]:
    with ExitStack() as stack:
        try:
            archive = stack.enter_context(zips.opened(path))
        except (*DAMAGE, NotImplementedError, ValueError):
            raise UserError("The zip archive is cut off or damaged. Copy or download it again.") from None
        if sum(member.file_size for member in archive.infolist()) > expansion_allowed(path.stat().st_size):
            raise expands_too_far()
        if (folder := zips.folder_of(archive, MANIFEST)) is None:
            raise _not_a_release(shown)
        yield zipfile.Path(archive, folder)


def _not_a_release(shown: str) -> UserError:
    return UserError("%(path)s holds no release (it has no manifest.json) and no qrels file.", path=shown)


def _release(folder: Folder, verify: bool) -> Incoming:
    manifest = _manifest(folder)
    if verify:
        for name in dict.fromkeys([*READ_BACK, *manifest.sha256]):
            _verify(folder, name, manifest.sha256.get(name))
    topics = {}
    for line, topic in _rows(folder, "topics.jsonl", ReleasedTopic):
        names = (topic.id, topic.name_zh, topic.name_en)
        if not topic.id or topic.id in topics or max(map(len, names)) > LONGEST_NAME:
            raise _bad_line("topics.jsonl", line, f"Expected a new id, and names of up to {LONGEST_NAME} characters")
        topics[topic.id] = topic

    def labels() -> Iterator[tuple[str, FinalLabel]]:
        for line, label in _rows(folder, "labels.jsonl", FinalLabel):
            if label.topic_id not in topics or label.label not in GRADES:
                raise _bad_line("labels.jsonl", line, "Expected a topic of topics.jsonl, and the label Y, N or I")
            yield f"labels.jsonl:{line}", label

    project = manifest.project
    return Incoming(project.name, list(topics.values()), _once(labels()), project.guidelines, project.distances, folder)


def _manifest(folder: Folder) -> Manifest:
    try:
        text = _source(folder, MANIFEST).first_bytes(LARGEST_MANIFEST).decode("utf-8-sig")
        if (version := _decode(text, Heading).format_version) > FORMAT_VERSION:
            raise UserError(
                "This release has format %(version)s, and this CLTC reads up to %(known)s. Upgrade CLTC.",
                version=version,
                known=FORMAT_VERSION,
            )
        return _decode(text, Manifest)
    except ValueError as error:
        raise UserError("manifest.json is damaged, or is not a CLTC release’s: %(cause)s", cause=error) from None


def _file(folder: Folder, name: str) -> Folder:
    if not SAFE_PATH.fullmatch(name) or not (file := folder / name).is_file():
        raise UserError("The release lacks its file %(name)s.", name=name[:200].replace("\0", ""))
    return file


def _source(folder: Folder, name: str) -> Source:
    file = _file(folder, name)
    # What an archive may expand to was checked when it was opened.
    size = file.stat().st_size if isinstance(file, Path) else file.root.getinfo(file.at).file_size
    return Source(name, lambda: file.open("rb"), size)


def _verify(folder: Folder, name: str, expected: str | None) -> None:
    digest = hashlib.sha256()
    try:
        with _file(folder, name).open("rb") as file:
            while block := file.read(1 << 16):
                digest.update(block)
    except (*DAMAGE, EOFError, RuntimeError) as error:
        raise UserError("%(path)s cannot be opened: %(cause)s.", path=name, cause=error) from None
    if digest.hexdigest() != expected:
        raise UserError(
            "%(name)s has changed since the release was made: its checksum differs. "
            "If it was edited on purpose, import with --skip-checksums.",
            name=name,
        )


def _rows(folder: Folder, name: str, row_type: type[Row]) -> Iterator[tuple[int, Row]]:
    for line, text in enumerate(_source(folder, name).lines(), 1):
        if UNDECODABLE in text:
            raise UserError("Line %(line)s of %(name)s is not UTF-8. Save the file as UTF-8.", name=name, line=line)
        if text.strip():
            try:
                yield line, _decode(text, row_type)
            except ValueError as error:
                raise _bad_line(name, line, error) from None


def _decode(text: str, kind: type[Row]) -> Row:
    if r"\u0000" in text and ESCAPED_NUL.search(text):
        raise ValueError("Text cannot hold NUL")
    return msgspec.json.decode(text, type=kind)


def _bad_line(name: str, line: int, cause: object) -> UserError:
    return UserError("Line %(line)s of %(name)s is not a valid record: %(cause)s", name=name, line=line, cause=cause)


def _judgments(files: list[Path], shown: str, encoding: str | None) -> Incoming:
    labels = _once(
        (f"{file.name if len(files) > 1 else shown}:{line}", FinalLabel(topic, article, "", label, "imported"))
        for file in files
        for line, topic, article, label in read_judgments(file, encoding=encoding)
    )
    topic_ids = dict.fromkeys(label.topic_id for label in labels)
    topics = [ReleasedTopic(id, name_en=id, scope=f"Topic {id}, as judged in {shown}.") for id in topic_ids]
    return Incoming(shown, topics, labels)


def _once(labels: Iterable[tuple[str, FinalLabel]]) -> list[FinalLabel]:
    """Drop repeated labels, and refuse two that contradict each other. Each comes with its file and line."""
    found: dict[tuple[str, str], tuple[str, FinalLabel]] = {}
    for place, label in labels:
        first_place, first = found.setdefault((label.topic_id, label.article_id), (place, label))
        if first.label != label.label:
            raise UserError(
                "%(first)s and %(second)s give %(article)s different labels for topic %(topic)s.",
                first=first_place,
                second=place,
                article=label.article_id,
                topic=label.topic_id,
            )
    if not found:
        raise UserError("There are no labels to import.")
    return [label for _, label in found.values()]
