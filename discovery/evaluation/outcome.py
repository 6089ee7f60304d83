"""What an evaluation leaves behind, as JSON: the same for a file and for a project."""

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from discovery.evaluation.labelled import LabelledSet
    from discovery.evaluation.sweeps import Result

SEEDS, MOST_SEEDS = 3, 20


class Outcome(TypedDict):
    articles: int
    topics: int
    in_several_topics: int
    in_no_topic: int
    results: list["Result"]


def outcome_of(labelled: "LabelledSet", results: list["Result"]) -> Outcome:
    return Outcome(
        articles=len(labelled.topics),
        topics=len(labelled.sizes),
        in_several_topics=labelled.in_several_topics,
        in_no_topic=labelled.in_no_topic,
        results=results,
    )
