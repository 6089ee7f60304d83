"""Read relevance judgments made elsewhere: TREC qrels and TDT topic tables."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpus.formats import limits
from corpus.formats.files import LineError, read_lines, undecodable
from corpus.formats.sgml import attributes

# BRIEF is a passing mention, neither related nor unrelated, so it becomes "ignored".
TDT_LEVELS = {"YES": "Y", "BRIEF": "I", "NO": "N"}
GRADES = {"Y": 1, "N": 0, "I": -1}
GRADE = re.compile(r"([+-]?\d{1,9})(\.0*)?")


class Judgment(NamedTuple):
    line: int
    topic: str
    article: str
    label: str


def label_of_grade(grade: int) -> str:
    """A negative grade is trec_eval's "in the pool but not judged"."""
    return "Y" if grade > 0 else "N" if grade == 0 else "I"


def read_judgments(path: Path | str, *, encoding: str | None = None) -> Iterator[Judgment]:
    """Yield each line's judgment as Y, N or I. Any line that is not one stops the reading with a `UserError`."""
    first = True
    for line, text in enumerate(read_lines(path, encoding=encoding), 1):
        text = text.strip().removeprefix("\ufeff")
        if "\0" in text:
            raise undecodable(line, encoding)
        if text.upper().startswith("<ONTOPIC"):
            yield _tdt_judgment(line, text)
        elif text and not text.startswith(("#", "<")):
            cells = text.split()
            if len(cells) == 1:  # saved again by a spreadsheet
                cells = [cell for cell in re.split("[,;]", text) if cell]
                if not cells:
                    continue
            if len(cells) in (3, 4) and len(cells[0]) <= limits.ID_CHARACTERS and (grade := GRADE.fullmatch(cells[-1])):
                yield Judgment(line, cells[0], cells[-2], label_of_grade(int(grade[1])))
            elif not (first and len(cells) in (3, 4) and not re.search(r"\d", text.replace("Q0", ""))):
                raise LineError(
                    "Line %(line)s is not a judgment. A qrels line reads: topic, 0, article id, relevance.", line=line
                )
            first = False


def _tdt_judgment(line: int, tag: str) -> Judgment:
    stated = attributes(tag[:2000])
    label = TDT_LEVELS.get(stated.get("level", "YES").upper())
    if not (label and 0 < len(stated.get("topicid", "")) <= limits.ID_CHARACTERS and stated.get("docno")):
        raise LineError("Line %(line)s needs a topicid, a docno and a level of YES, BRIEF or NO.", line=line)
    return Judgment(line, stated["topicid"], stated["docno"], label)
