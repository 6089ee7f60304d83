"""Write a run as an NTCIR CrossLink submission."""

import os
import platform
import re
import time
from typing import Any

from lxml import etree
from lxml.builder import E

from jobs.errors import UserError
from linking.readers.ntcir import Topic

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Submission:
    def __init__(self, run_id: str, description: str, collection: str) -> None:
        self._run_id, self._description, self._collection = run_id, description, collection
        self._began = time.monotonic()
        self._topics: list[etree._Element] = []
        self._lang = ""

    def add(self, topic: Topic, lang: str, links: list[dict[str, Any]]) -> None:
        """Add a topic's links, as `Linker.explain` gives them."""
        if self._lang not in ("", lang):
            raise UserError("A submission has one source language, but these topics have several.")
        self._lang = lang
        anchors: dict[tuple[int, int], etree._Element] = {}
        for link in links:
            span = link["start"], link["end"]
            if span not in anchors:
                offset, length = topic.raw_anchor(*span)
                anchors[span] = E.anchor(offset=str(offset), length=str(length), name=_legal(link["anchor"]))
            anchors[span].append(
                E.tofile(_legal(link["target"]), bep_offset="0", lang="en", title=_legal(link["title"]))
            )
        self._topics.append(E.topic(E.outgoing(*anchors.values()), file=topic.page.id, name=_legal(topic.page.title)))

    def xml(self) -> bytes:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
        machine = E.machine(
            E.cpu(platform.machine()),
            E.speed("unknown"),
            E.cores("1"),
            E.hyperthreads("1"),
            E.memory(f"{memory:.0f}GB"),
        )
        attributes = {"participant-id": self._run_id.partition("_")[0], "run-id": self._run_id, "task": "A2F"}
        root = E(
            "crosslink-submission",
            attributes | {"source_lang": self._lang, "default_lang": "en"},
            E.details(machine, E.time(f"{time.monotonic() - self._began:.0f}")),
            E.description(self._description),
            E.collections(E.collection(self._collection)),
            *self._topics,
        )
        return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub("", text)
