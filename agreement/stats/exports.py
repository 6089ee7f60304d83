"""Rows of figures as plain text, as CSV and as LaTeX tables."""

import re
from collections.abc import Sequence
from itertools import groupby

from more_itertools import chunked

from agreement.stats.figures import BREAKDOWNS, NAMES, SUBSETS, Estimate, Row
from corpus.formats.csv_writing import csv_text

ROWS_A_TABLE = 18
_SYMBOLS = {
    "observed": "$A_o$",
    "pi": r"$\pi$",
    "kappa": r"$\kappa$",
    "kappa_within": r"$\kappa_{\mathrm{topic}}$",
    "alpha": r"$\alpha$",
    "alpha_weighted": r"$\alpha_w$",
    "ac1": "AC1",
}
_ESCAPES = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After a line break these two would be read as its arguments.
    "[": "{[}",
    "*": "{*}",
}
_CAPTION = (
    r"Inter-annotator agreement with 95\% bootstrap intervals: observed agreement $A_o$, Scott's $\pi$, Cohen's "
    r"$\kappa$ pooled and with its chance term taken within topics, Krippendorff's $\alpha$ nominal and weighted, "
    r"and Gwet's AC1. A dash marks an undefined figure."
)


def as_text(rows: Sequence[Row]) -> str:
    blocks = []
    for row in rows:
        subset = "" if row.subset == "all" else ", where every label is Y or N"
        intervals = f" (95% intervals from resampling {row.figures.resampled})" if row.figures.resampled else ""
        lines = [f"{row.name}{subset}: {row.figures.items:,} items{intervals}"]
        for name, each in row.figures.estimates.items():
            figure = f"undefined. {each.reason}" if each.value is None else f"{each.value:z6.3f}  {each.interval}"
            lines.append(f"  {NAMES[name]:22}{figure}".rstrip())
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def as_csv(rows: Sequence[Row]) -> str:
    """An undefined figure is an empty cell, and the last column says why."""
    header = ["by", "key", "name", "subset", "items", "resampled"]
    header += [name + suffix for name in NAMES for suffix in ("", "_low", "_high")]
    return csv_text([[*header, "undefined"], *map(_csv_row, rows)])


def _csv_row(row: Row) -> list[object]:
    estimates = row.figures.estimates.values()
    numbers = [number for each in estimates for number in (each.value, each.low, each.high)]
    return [
        *(row.by, row.key, row.name, row.subset, row.figures.items, row.figures.resampled),
        *(None if number is None else round(number, 6) for number in numbers),
        " ".join(dict.fromkeys(each.reason for each in estimates if each.reason)),
    ]


def as_latex(rows: Sequence[Row]) -> str:
    """Return as many tables as the rows need, each of which fits a page."""
    rows = sorted(rows, key=lambda row: (list(SUBSETS).index(row.subset), list(BREAKDOWNS).index(row.by)))
    tables = [_table(some) for some in chunked(rows, ROWS_A_TABLE)]
    return "% Needs \\usepackage{booktabs}, and xeCJK or ctex for Chinese names.\n" + "\\clearpage\n".join(tables)


def _table(rows: Sequence[Row]) -> str:
    lines = [
        r"\begin{table*}[tp]",
        r"\centering\small\setlength{\tabcolsep}{2pt}",
        r"\begin{tabular}{p{2.1cm}r" + "c" * len(NAMES) + "}",
        r"\toprule",
        _line(["", "Items", *_SYMBOLS.values()]),
    ]
    for subset, section in groupby(rows, lambda row: row.subset):
        lines += [r"\midrule", _line([rf"\multicolumn{{{len(NAMES) + 2}}}{{l}}{{\emph{{{SUBSETS[subset]}}}}}"])]
        for row in section:
            estimates = row.figures.estimates.values()
            lines.append(_line([_escaped(row.name), f"{row.figures.items:,}", *(_number(e.value) for e in estimates)]))
            if any(each.low is not None for each in estimates):
                lines.append(_line(["", "", *map(_interval, estimates)]))
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", rf"\caption{{{_CAPTION}}}", r"\end{table*}", ""])


def _line(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _number(value: float | None) -> str:
    return "--" if value is None else re.sub(r"^(-?)0\.", r"\1.", f"{value:z.3f}").replace("-", "$-$")


def _interval(estimate: Estimate) -> str:
    return "" if estimate.low is None else rf"{{\scriptsize [{_number(estimate.low)},\,{_number(estimate.high)}]}}"


def _escaped(text: str) -> str:
    return "".join(
        _ESCAPES.get(character, character) for character in " ".join(text.split()) if character.isprintable()
    )
