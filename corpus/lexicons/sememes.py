"""HowNet's definitions and their similarity (Liu, Xu and Zhang 2013, with OpenHowNet's constants)."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from jobs.errors import UserError

HEAD_WEIGHT = 0.7
UNPAIRED_SCORE = 0.1
DISCOUNTED_TREES = {"Attribute|属性", "Secondary Feature"}
TREE_DISCOUNT = 0.1

_TOKEN = re.compile(r'(\w+)=|\{([^{}:"]*)|"([^"]*)"|(\})')


@dataclass
class Sense:
    sememe: str
    role: str = ""
    children: list["Sense"] = field(default_factory=list)


def parse(definition: str) -> Sense:
    """Parse `{head:role={child},{child}}`. Raises ValueError unless the braces pair up."""
    path = [Sense("")]
    role = ""
    for named_role, opened, quoted, closed in _TOKEN.findall(definition):
        if named_role:
            role = named_role
        elif closed:
            if len(path) == 1:
                raise ValueError(definition)
            path.pop()
        else:
            sememe = (opened or quoted).strip()
            if sememe == "~" and len(path) > 2:
                sememe = path[-2].sememe
            node = Sense(sememe, role)
            path[-1].children.append(node)
            role = ""
            if not quoted:
                path.append(node)
    if len(path) > 1 or not path[0].children:
        raise ValueError(definition)
    return path[0].children[0]


def at_most(head_similarity: float) -> float:
    """Return the highest similarity that two senses can have, given that of their heads."""
    return HEAD_WEIGHT * head_similarity + (1 - HEAD_WEIGHT)


class Taxonomy:
    """The seven sememe trees under one root. A sememe outside them is like itself and nothing else."""

    def __init__(self, folder: Path | None = None) -> None:
        self._paths: dict[str, tuple[str, ...]] = {}
        for file in sorted(folder.glob("*.txt")) if folder else ():
            self._add_tree(file)

    def _add_tree(self, file: Path) -> None:
        try:
            lines = file.read_text(encoding="gb18030").splitlines()
        except UnicodeDecodeError:
            raise UserError("%(file)s is not one of HowNet's taxonomy files, which are GBK.", file=file.name) from None
        ancestors: list[tuple[int, str]] = []
        for name in filter(None, map(re.compile(r"\{([^{}]*)\}").search, lines)):
            ancestors = [(column, sememe) for column, sememe in ancestors if column < name.start()]
            ancestors.append((name.start(), name[1]))
            self._paths.setdefault(name[1], tuple(sememe for _, sememe in ancestors))

    def sememe_similarity(self, first: str, second: str) -> float:
        if first not in self._paths or second not in self._paths:
            return float(first == second)
        a, b = self._paths[first], self._paths[second]
        shared = sum(x == y for x, y in zip(a, b, strict=False))
        depth = (len(a) + len(b)) / 2
        similarity = depth / (depth + abs(len(a) - len(b)) + len(a) + len(b) - 2 * shared)
        return similarity * TREE_DISCOUNT if a[0] in DISCOUNTED_TREES else similarity

    def sense_similarity(self, first: Sense, second: Sense) -> float:
        heads = self.sememe_similarity(first.sememe, second.sememe)
        if not first.children and not second.children:
            return heads
        waiting = list(second.children)
        paired = []
        for child in first.children:
            if partner := next((other for other in waiting if other.role == child.role), None):
                waiting.remove(partner)
                paired.append(self.sense_similarity(child, partner))
        unpaired = len(first.children) - len(paired) + len(waiting)
        relations = (sum(paired) + UNPAIRED_SCORE * unpaired) / (len(paired) + unpaired)
        return HEAD_WEIGHT * heads + (1 - HEAD_WEIGHT) * relations
