"""Draw a seeded sample of a selection, one article for each story."""

from dataclasses import dataclass

import numpy as np

from corpus.models import Language
from corpus.selection import Selection
from discovery.methods.arrays import Indexes, sample

_ROW = np.dtype([("id", np.int64), ("group", np.int64), ("day", np.int32)])


@dataclass(frozen=True)
class Sample:
    ids: list[int]
    langs: list[str]
    days: Indexes
    """Each article's date as an ordinal, or 0 if it has none."""
    stories: int
    """How many there were to draw from."""

    def thinned(self, most: int) -> "Sample":
        """Return at most `most` articles of each language."""
        sides = (np.flatnonzero(np.array(self.langs) == lang) for lang in Language.values)
        kept = np.concatenate([rows[sample(len(rows), most, seed=0)] for rows in sides])
        return Sample([self.ids[row] for row in kept], [self.langs[row] for row in kept], self.days[kept], self.stories)


def draw(selection: Selection, most: int, seed: int) -> Sample:
    """Return at most `most` articles of each language."""
    sides, langs, stories = [], [], 0
    for lang in Language.values:
        listed = selection.articles().filter(lang=lang).values_list("pk", "copy_of", "date").iterator(20_000)
        rows = np.fromiter(((pk, first or pk, date.toordinal() if date else 0) for pk, first, date in listed), _ROW)
        rows = rows[np.argsort(rows["id"])]
        _, firsts = np.unique(rows["group"], return_index=True)
        sides.append(rows[firsts[sample(len(firsts), most, seed)]])
        langs += [lang] * len(sides[-1])
        stories += len(firsts)
    drawn = np.concatenate(sides)
    return Sample(drawn["id"].tolist(), langs, drawn["day"], stories)
