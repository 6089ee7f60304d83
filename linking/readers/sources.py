"""Open a wiki's file, which may also be packed with bzip2, and tell what kind it is."""

import bz2
import re
from pathlib import Path

from lxml import etree

from corpus.formats.files import Source
from jobs.errors import UserError
from linking.readers.records import LANGUAGES

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def source_at(path: Path, encoding: str | None = None) -> Source:
    source = Source.at(path, encoding)
    if source.first_bytes(3) == b"BZh":
        source.opener = lambda: bz2.open(path)  # noqa: SIM115
    return source


def opening(source: Source) -> str:
    """Return enough of the file to tell its format by, with all but ASCII dropped."""
    return source.first_bytes(4096).replace(b"\0", b"").decode("ascii", "ignore").lstrip()


def root_element(head: str) -> str:
    found = re.match(r"(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*>|\s)*+<(?:!DOCTYPE\s+)?([\w-]+)", head, re.S)
    return found[1] if found else ""


def wiki_language(source: Source, stated: str = "") -> str:
    """Return the language that a name such as `zhwiki-latest-…` gives, or else the one that the file states."""
    named = re.match(r"(en|zh|ja)wiki", source.plain_name.name)
    lang = named[1] if named else stated.lower().partition("-")[0]
    if lang and lang not in LANGUAGES:
        raise UserError(
            "%(file)s is from a wiki in the language “%(lang)s”. An index takes English, Chinese and Japanese.",
            file=source.name,
            lang=lang,
        )
    return lang


def unknown_language(source: Source) -> UserError:
    return UserError(
        "%(file)s does not say which wiki it is from. Begin its name with enwiki, zhwiki or jawiki.", file=source.name
    )


def malformed(source: Source, error: etree.XMLSyntaxError) -> UserError:
    return UserError("%(file)s is not well-formed XML: %(cause)s", file=source.name, cause=error.msg)
