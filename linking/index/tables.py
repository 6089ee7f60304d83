"""Everything that an index knows about its wiki, mapped from disk."""

from pathlib import Path

import numpy as np

from linking.index import arrays
from linking.index.arrays import Strings
from linking.index.contexts import Contexts
from linking.index.counts import Counts
from linking.index.graph import Graph
from linking.index.mentions import Mentions


class Tables:
    def __init__(self, folder: Path, *, writable: bool = False) -> None:
        self.folder = folder
        self.ids = Strings(folder, "page_ids")
        self.titles = Strings(folder, "page_titles")
        self.summaries = Strings(folder, "page_summaries")
        self.langs = arrays.load(folder, "page_langs")
        self.concepts = arrays.load(folder, "page_concepts")
        self.versions = arrays.load(folder, "page_versions")
        """Per concept: its page in each language, or -1."""
        self.is_target = arrays.load(folder, "page_is_target")
        self.common_words = arrays.load(folder, "common_words")
        self.mentions = Mentions(folder)
        self.counts = Counts(folder, writable=writable)
        self.contexts = Contexts(folder, writable=writable)
        self.graph = Graph(folder)
        # The last cell stays 0, and answers for page -1.
        self.similarities, self.co_citations = (arrays.Tally(len(self.langs) + 1) for _ in range(2))
        self.present = np.ones(len(self.langs), bool)
        """False for the pages that are held out while a ranker is trained."""
