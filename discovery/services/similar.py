"""Give each candidate the most similar article of the other language in its round."""

from collections.abc import Sequence

from annotation.models import Candidate, Project
from corpus.terms import stored_terms
from discovery.expansion.atlas import Placed
from discovery.services import atlases


def fill_in(project: Project, candidates: Sequence[Candidate]) -> None:
    chinese = [candidate for candidate in candidates if candidate.lang == "zh"]
    english = [candidate for candidate in candidates if candidate.lang == "en"]
    atlas = atlases.of(project)

    def placed(side: list[Candidate]) -> Placed:
        return atlas.place(stored_terms([one.article_id for one in side]), [one.lang for one in side])

    table = placed(chinese).similarities(placed(english))
    for side, others, rows in ((chinese, english, table), (english, chinese, table.T)):
        for candidate, row in zip(side, rows, strict=True):
            candidate.similar_id = others[row.argmax()].article_id if row.max() > 0 else None
