"""The query language: words, "phrases", AND, OR, NOT and parentheses. Words side by side must all occur."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from corpus.text.marking import TOKEN
from jobs.errors import UserError

LONGEST_QUERY = 1000
DEEPEST_NESTING = 20

# A Chinese keyboard types its own quotes, parentheses and commas.
_PLAIN_PUNCTUATION = str.maketrans("“”「」『』＂（）－，、；", '"""""""()-   ')
_LEXEME = re.compile(r'"[^"]*"?|[()]|-(?=[("]|[^\W\d])|[^\s()"]+')
_OPERATORS = ("AND", "OR", "NOT", "-")


@dataclass(frozen=True)
class Phrase:
    text: str


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Not:
    part: "Node"


Node = Phrase | AllOf | AnyOf | Not


def parse(query: str) -> Node:
    """Read a query. NOT binds tightest, then AND, then OR."""
    if len(query) > LONGEST_QUERY:
        raise UserError("The query is longer than the limit of %(limit)s characters.", limit=LONGEST_QUERY)
    lexemes = _LEXEME.findall(query.translate(_PLAIN_PUNCTUATION))
    if lexemes and lexemes[-1].count('"') == 1:
        raise UserError("The query opens a quotation mark and does not close it.")
    pending = [lexeme for lexeme in reversed(lexemes) if lexeme in ("(", ")", "-") or TOKEN.search(lexeme)]
    if not pending:
        raise UserError("The query has no word to search for.")
    node = _any_of(pending, 0)
    if pending:
        raise UserError("The query closes a parenthesis that it did not open.")
    return node


def wanted(node: Node) -> Iterator[str]:
    """Yield the words and phrases that a hit may be marked with."""
    if isinstance(node, Phrase):
        yield node.text
    elif not isinstance(node, Not):
        for part in node.parts:
            yield from wanted(part)


def widened(node: Node, alternatives: Callable[[str], list[str]]) -> Node:
    """Let each word or phrase also be met by its `alternatives`."""
    if isinstance(node, Phrase):
        return AnyOf((node, *map(Phrase, alternatives(node.text))))
    if isinstance(node, Not):
        return Not(widened(node.part, alternatives))
    return type(node)(tuple(widened(part, alternatives) for part in node.parts))


def _any_of(pending: list[str], depth: int) -> Node:
    parts = [_all_of(pending, depth)]
    while _take(pending, "OR"):
        parts.append(_all_of(pending, depth))
    return AnyOf(tuple(parts)) if len(parts) > 1 else parts[0]


def _all_of(pending: list[str], depth: int) -> Node:
    parts = [_operand(pending, depth)]
    while pending and pending[-1] not in ("OR", ")"):
        _take(pending, "AND")
        parts.append(_operand(pending, depth))
    return AllOf(tuple(parts)) if len(parts) > 1 else parts[0]


def _operand(pending: list[str], depth: int) -> Node:
    if depth > DEEPEST_NESTING:
        raise UserError("The query is nested more than %(limit)s levels deep.", limit=DEEPEST_NESTING)
    if _take(pending, "NOT") or _take(pending, "-"):
        return Not(_operand(pending, depth + 1))
    if _take(pending, "("):
        inner = _any_of(pending, depth + 1)
        if not _take(pending, ")"):
            raise UserError("The query opens a parenthesis and does not close it.")
        return inner
    if not pending:
        raise UserError("The query ends where a word should follow.")
    if pending[-1] in (*_OPERATORS, ")"):
        raise UserError("The query lacks a word before %(operator)s.", operator=pending[-1])
    return Phrase(pending.pop().strip('"'))


def _take(pending: list[str], lexeme: str) -> bool:
    return bool(pending and pending[-1] == lexeme and pending.pop())
