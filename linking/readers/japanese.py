"""Japanese-English dictionaries: JMdict's XML and its flat form, EDICT."""

import re
from collections.abc import Iterator

from lxml import etree

from corpus.formats.files import UNDECODABLE, Source
from jobs.errors import UserError
from linking.readers import sources

_EDICT_LINE = re.compile(r"(\S+) (?:\[([^\]]*)\] )?/(.*)")
_TAG = re.compile(r"\([^()]*\)|\{[^{}]*\}")

Entry = tuple[str, list[str], bool]
"""A word, its glosses, and whether the dictionary marks it as common."""


def read(source: Source) -> Iterator[Entry]:
    return _jmdict(source) if sources.root_element(sources.opening(source)) == "JMdict" else _edict(source)


def _edict(source: Source) -> Iterator[Entry]:
    # EDICT's own edition is EUC-JP and opens with a wide space; anything else is UTF-8 like all other files.
    source.encoding = "euc_jp" if source.first_bytes(2) == "\u3000".encode("euc_jp") else source.encoding
    for number, line in enumerate(source.lines(), 1):
        if UNDECODABLE in line:
            raise UserError(
                "Line %(line)s of %(file)s is not %(encoding)s. Use EDICT as published, or save it as UTF-8.",
                line=number,
                file=source.name,
                encoding=source.encoding or "UTF-8",
            )
        if entry := _EDICT_LINE.match(line):
            written, readings, meanings = entry.groups()
            glosses = [gloss for gloss in meanings.split("/") if not gloss.startswith("EntL")]
            usually_kana = readings and "(uk)" in glosses[0]
            for word in _TAG.sub("", f"{written};{readings}" if usually_kana else written).split(";"):
                yield word, [_TAG.sub("", _TAG.sub("", gloss)) for gloss in glosses], "(P)" in line


def _jmdict(source: Source) -> Iterator[Entry]:
    with source.unpacked() as stream:
        try:
            # Its entities only spell out tags such as the part of speech.
            for _, entry in etree.iterparse(stream, tag="entry", resolve_entities=False):
                glosses = [
                    g.text or "" for g in entry.iterfind("sense/gloss") if g.get(sources.XML_LANG, "eng") == "eng"
                ]
                is_common = entry.find("*/ke_pri") is not None or entry.find("*/re_pri") is not None
                for word in entry.findall("k_ele/keb") or entry.findall("r_ele/reb"):
                    yield word.text or "", glosses, is_common
                entry.clear()
        except etree.XMLSyntaxError as error:
            raise sources.malformed(source, error) from None
