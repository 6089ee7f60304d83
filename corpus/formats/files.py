"""Open a user's file, plain or gzipped, on disk or in a zip archive, and stream it within the stated limits."""

import codecs
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from corpus.formats import limits
from jobs.errors import UserError

BLOCK_CHARACTERS = 1 << 17
# Stands where bytes did not decode, so that the record around it can be refused and the others kept.
UNDECODABLE = "\udcff"
codecs.register_error("mark-undecodable", lambda error: (UNDECODABLE, error.end))

DAMAGE = (OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class LineError(UserError):
    """A mistake at a known line of a file."""

    def __init__(self, text: str, /, *, line: int, **values: object) -> None:
        super().__init__(text, line=line, **values)
        self.line = line


def undecodable(line: int, encoding: str | None) -> LineError:
    return LineError(
        "Line %(line)s holds bytes that are not %(encoding)s. Name the file's encoding with --encoding or on the "
        "upload form, for example gb18030, big5, cp1252 or utf-16.",
        line=line,
        encoding=encoding or "UTF-8",
    )


def check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except (LookupError, ValueError):
        raise UserError(
            "%(encoding)s is not a known encoding. Try utf-8, gb18030, big5, cp1252 or utf-16.", encoding=encoding
        ) from None


def expansion_allowed(packed_size: int) -> int:
    return max(limits.EXPANSION_FLOOR, limits.EXPANSION_RATIO * packed_size)


def expands_too_far() -> UserError:
    return UserError(
        "The file expands to more than %(ratio)s times its size, which is past the limit. Unpack it first.",
        ratio=limits.EXPANSION_RATIO,
    )


@dataclass
class Source:
    """A file that can be read more than once, on disk or in an archive."""

    name: str
    opener: Callable[[], IO[bytes]]
    allowance: int
    encoding: str | None = None
    furthest: int = 0  # unpacked bytes that any reading has reached

    @classmethod
    def at(cls, path: Path | str, encoding: str | None = None, name: str | None = None) -> "Source":
        check_encoding(encoding)
        file = Path(path)
        if not file.is_file():
            raise UserError("%(path)s is not a file.", path=name or path)
        return cls(name or str(path), lambda: file.open("rb"), expansion_allowed(file.stat().st_size), encoding)

    @property
    def plain_name(self) -> PurePosixPath:
        """The file's own name, less any `.gz`."""
        name = PurePosixPath(PurePosixPath(self.name).name)
        return PurePosixPath(name.stem) if name.suffix.lower() == ".gz" else name

    @property
    def suffix(self) -> str:
        return self.plain_name.suffix.lower()

    @contextmanager
    def unpacked(self) -> Iterator["_Guarded"]:
        with ExitStack() as stack:
            try:
                stream: Any = stack.enter_context(self.opener())
                if stream.peek(2)[:2] == b"\x1f\x8b":
                    stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
            except (*DAMAGE, EOFError, RuntimeError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                raise UserError("%(path)s cannot be opened: %(cause)s.", path=self.name, cause=cause) from None
            yield _Guarded(stream, self)

    def first_bytes(self, count: int) -> bytes:
        with self.unpacked() as raw:
            return io.BufferedReader(raw).read(count)

    def blocks(self) -> Iterator[str]:
        """Yield the text in runs of whole lines, with `UNDECODABLE` where bytes did not decode.

        A file that is cut off or damaged gives its whole lines, then an error that says where it ended.
        """
        line = 1
        with self.unpacked() as raw:
            text = io.TextIOWrapper(io.BufferedReader(raw), self.encoding or "utf-8", "mark-undecodable")
            try:
                while block := text.read(BLOCK_CHARACTERS):
                    rest = text.readline(limits.LINE_CHARACTERS)
                    block = (block.removeprefix("\ufeff") if line == 1 else block) + rest
                    too_long = len(rest) == limits.LINE_CHARACTERS
                    if too_long or raw.fault:
                        block = block[: block.rfind("\n") + 1]
                    yield block
                    line += block.count("\n")
                    if too_long:
                        raise _line_too_long(line)
            except UnicodeError:  # UTF-16 with no byte-order mark
                raise undecodable(line, self.encoding) from None
            if raw.fault:
                raise _ended_early(raw.fault, line)

    def lines(self) -> Iterator[str]:
        """Yield the lines of `blocks`, without their line ends."""
        for block in self.blocks():
            if block:
                yield from block.removesuffix("\n").split("\n")


class _Guarded(io.RawIOBase):
    """Ends the stream at a fault instead of raising, because a buffer that raises drops the good bytes it holds."""

    def __init__(self, stream: io.BufferedIOBase, source: Source) -> None:
        self.stream, self.source = stream, source
        self.position = 0
        self.fault: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.fault:
            return 0
        try:
            count = self.stream.readinto1(buffer)
        except (*DAMAGE, EOFError) as error:
            self.fault = error
            return 0
        self.position += count
        self.source.furthest = max(self.source.furthest, self.position)
        if self.position > self.source.allowance:
            raise expands_too_far()
        return count


def too_large(line: int) -> LineError:
    return LineError(
        "The article of line %(line)s is longer than the limit of %(limit)s characters.",
        line=line,
        limit=f"{limits.ARTICLE_CHARACTERS:,}",
    )


def _line_too_long(line: int) -> LineError:
    return LineError(
        "Line %(line)s is longer than the limit of %(limit)s characters. The file was not read past it.",
        line=line,
        limit=f"{limits.LINE_CHARACTERS:,}",
    )


def _ended_early(fault: Exception, line: int) -> LineError:
    if isinstance(fault, EOFError):
        return LineError("The file is cut off: it ends in line %(line)s. Copy or download it again.", line=line)
    return LineError(
        "The file is damaged (%(cause)s) and was read up to line %(line)s. Earlier lines may be affected too, "
        "so copy or download it again.",
        line=line,
        cause=fault,
    )


def read_lines(path: Path | str, *, encoding: str | None = None) -> Iterator[str]:
    """Yield a text file's lines without their ends. Any fault, undecodable bytes included, is a `UserError`."""
    for number, line in enumerate(Source.at(path, encoding).lines(), 1):
        if UNDECODABLE in line:
            raise undecodable(number, encoding)
        yield line
