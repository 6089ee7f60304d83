"""Read runs and gold links, as JSON Lines or in NTCIR's XML."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lxml import etree

from corpus.formats.files import Source
from jobs.errors import UserError
from linking import scoring
from linking.readers import jsonl, sources
from linking.scoring import AnchoredLink

Topics = dict[str, list[AnchoredLink]]
_Rows = Iterator[tuple[str, list[AnchoredLink]]]


@dataclass
class Links:
    topics: Topics
    in_bytes: bool
    """NTCIR's offsets count bytes of the raw file; those of JSON Lines count code points of the text."""

    def all(self) -> Iterator[AnchoredLink]:
        return (link for links in self.topics.values() for link in links)


def read(path: Path, encoding: str | None = None) -> Links:
    source = sources.source_at(path, encoding)
    is_xml = sources.opening(source).startswith("<")
    topics: Topics = {}
    for topic, links in _xml(source) if is_xml else _json_lines(source):
        if topic in topics:
            raise UserError("%(file)s lists the article %(id)s twice.", file=source.name, id=topic)
        topics[topic] = links
    return Links(topics, is_xml)


def _json_lines(source: Source) -> _Rows:
    for line, record in jsonl.records(source):
        try:
            links = record["gold"] if "gold" in record else record["links"]
            if not isinstance(links, list):
                raise TypeError(links)
            yield jsonl.identifier(record["id"]), [_json_link(link) for link in links]
        except (KeyError, TypeError, ValueError):
            raise UserError(
                "Line %(line)s of %(file)s is not a JSON object with an id and a list of targets named links or gold.",
                line=line,
                file=source.name,
            ) from None


def _json_link(link: Any) -> AnchoredLink:
    if not isinstance(link, dict):
        return AnchoredLink(None, jsonl.identifier(link))
    anchor = None if link.get("start") is None else (int(link["start"]), int(link["end"]))
    return AnchoredLink(anchor, jsonl.identifier(link["target"]))


def _xml(source: Source) -> _Rows:
    with source.unpacked() as stream:
        try:
            root = etree.fromstring(stream.readall(), etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise sources.malformed(source, error) from None
    if root.tag not in ("ltwResultsetType", "crosslink-submission"):
        raise UserError("%(file)s is neither an NTCIR submission nor NTCIR qrels.", file=source.name)
    for topic in root.iter("ltw_Topic", "topic"):
        try:
            judged = [_xml_link(link, link, "a") for link in topic.iterfind("outgoingLinks/outLink")]
            submitted = [_xml_link(link, link.getparent(), "") for link in topic.iterfind("outgoing/anchor/tofile")]
            yield jsonl.identifier(topic.get("id") or topic.get("file")).strip(), judged + submitted
        except (TypeError, ValueError):
            raise UserError(
                "The topic at line %(line)s of %(file)s lacks an id or a target, or has an offset that is no number.",
                line=topic.sourceline,
                file=source.name,
            ) from None


def _xml_link(link: etree._Element, anchor: etree._Element, prefix: str) -> AnchoredLink:
    offset, length = anchor.get(f"{prefix}offset"), anchor.get(f"{prefix}length")
    span = (int(offset), int(offset) + int(length)) if offset else None
    return AnchoredLink(span, jsonl.identifier((link.text or "").strip()))


def score(run: Links, gold: Links, *, submitted: bool = False) -> tuple[dict[str, Any], list[str]]:
    """Return the mean scores, and remarks on whatever could not be compared."""
    judged = {topic: links for topic, links in gold.topics.items() if links}
    if judged.keys().isdisjoint(run.topics):
        raise UserError("No article of the run has any gold link. Check that the two files use the same ids.")
    remarks = []
    if unjudged := len(run.topics.keys() - judged.keys()):
        remarks.append(f"{unjudged} articles of the run have no gold link and are not scored.")
    if submitted:
        judged = {topic: links for topic, links in judged.items() if topic in run.topics}
    elif missing := len(judged.keys() - run.topics.keys()):
        remarks.append(f"{missing} of the {len(judged)} topics are not in the run and score 0. See --submitted.")
    by_anchor = all(link.anchor for links in (run, gold) for link in links.all())
    if not by_anchor and all(any(link.anchor for link in links.all()) for links in (run, gold)):
        remarks.append("Anchors are not scored: some links have no offsets.")
    elif by_anchor and run.in_bytes != gold.in_bytes:
        by_anchor = False
        remarks.append("Anchors are not scored: one file counts bytes of raw XML, the other characters of text.")
    return {
        "topics": len(judged),
        "file_to_file": scoring.mean_file_to_file(run.topics, judged),
        "anchor_to_file": scoring.mean_anchor_to_file(run.topics, judged) if by_anchor else None,
    }, remarks
