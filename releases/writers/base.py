import re
from urllib.parse import quote

from releases.contents import Annotation, FinalLabel, ReleasedArticle, ReleasedTopic
from releases.output import Output

BREAKS_A_LINE = re.compile(r"^[#<]|[\s\x00-\x1f]")


class Writer:
    """Each format takes what it can hold and lets the rest go by."""

    def __init__(self, output: Output) -> None:
        self.output = output

    def topic(self, topic: ReleasedTopic, labels: list[FinalLabel]) -> None:
        pass

    def annotations(self, annotations: list[Annotation]) -> None:
        pass

    def article(self, article: ReleasedArticle, terms: str) -> None:
        """`terms` are the article's analysed words, if the release has a matrix."""

    def copy(self, article: ReleasedArticle) -> None:
        """Take an article that is in the release only as a copy of a labelled one."""

    def finish(self) -> None:
        pass


def token(id: str) -> str:
    """Return an id as one word, for the formats that split their lines at spaces."""
    return BREAKS_A_LINE.sub(lambda found: quote(found[0]), id)
