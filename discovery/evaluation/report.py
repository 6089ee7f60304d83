"""Turn an evaluation's results into tables, and into the paper's Figures 5 to 8."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import TYPE_CHECKING, NamedTuple

from corpus.formats.csv_writing import csv_text
from discovery.methods.names import METHODS
from jobs.errors import gettext_noop

if TYPE_CHECKING:
    import matplotlib.figure

    from discovery.evaluation.sweeps import Result

MEASURES = ("entropy", "purity", "nmi")
SWEEPS = ("whole", "articles", "topics")
METHOD_NAMES = {
    "default": gettext_noop("CLTC default"),
    "bisecting": gettext_noop("Bisecting k-means"),
    "graph": gettext_noop("Graph min-cut"),
}
_AXIS_NAMES = {
    "articles": gettext_noop("Most articles in a topic"),
    "topics": gettext_noop("Number of topics"),
    "entropy": gettext_noop("Entropy (lower is better)"),
    "purity": gettext_noop("Purity (higher is better)"),
}
_LEAST_SPAN = 0.1
# Told apart by marker too, and by colours that colour-blind readers can separate.
_LINES = {"default": ("#0072b2", "o"), "bisecting": ("#d55e00", "s"), "graph": ("#009e73", "^")}


class Figure(NamedTuple):
    number: int
    sweep: str
    measure: str

    @property
    def name(self) -> str:
        return f"figure-{self.number}-{self.measure}-by-{self.sweep}"


FIGURES = (
    Figure(5, "articles", "entropy"),
    Figure(6, "articles", "purity"),
    Figure(7, "topics", "entropy"),
    Figure(8, "topics", "purity"),
)


class Point(NamedTuple):
    """One method at one size: the mean of each measure over the seeds, and its standard deviation (None for one)."""

    sweep: str
    size: int
    method: str
    seeds: int
    mean: dict[str, float]
    deviation: dict[str, float | None]


def summarise(results: Iterable["Result"]) -> list[Point]:
    groups: dict[tuple[str, int, str], list[dict]] = defaultdict(list)
    for result in sorted(results, key=_order):
        groups[result["sweep"], result["size"], result["method"]].append(dict(result))
    return [
        Point(
            *key,
            len(runs),
            {measure: fmean(run[measure] for run in runs) for measure in MEASURES},
            {measure: stdev(run[measure] for run in runs) if len(runs) > 1 else None for measure in MEASURES},
        )
        for key, runs in groups.items()
    ]


def shown(point: Point, measure: str) -> str:
    deviation = point.deviation[measure]
    return f"{point.mean[measure]:.3f}" + ("" if deviation is None else f" ± {deviation:.3f}")


def write(results: Sequence["Result"], folder: Path) -> None:
    """Write every run as `runs.csv`, and each figure as SVG and PNG with its CSV."""
    folder.mkdir(parents=True, exist_ok=True)
    columns = ("sweep", "size", "method", "seed", "articles", "topics", *MEASURES)
    runs = ([dict(result)[column] for column in columns] for result in sorted(results, key=_order))
    _write_csv(folder / "runs.csv", [columns, *runs])
    for figure, points in _figures(results):
        header = (figure.sweep, "method", figure.measure, "standard_deviation", "seeds")
        rows = ((p.size, p.method, p.mean[figure.measure], p.deviation[figure.measure], p.seeds) for p in points)
        _write_csv(folder / f"{figure.name}.csv", [header, *rows])
        canvas = _draw(figure, points)
        for kind in ("svg", "png"):
            canvas.savefig(folder / f"{figure.name}.{kind}", dpi=200)


def write_translated(results: Sequence["Result"], folder: Path, lang: str, translate: Callable[[str], str]) -> None:
    """Write each figure as `NAME.LANG.svg`. Its words stay text, for the reader's fonts: the server may have none."""
    import matplotlib

    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        for figure, points in _figures(results):
            _draw(figure, points, translate).savefig(folder / f"{figure.name}.{lang}.svg")


def _figures(results: Sequence["Result"]) -> Iterator[tuple[Figure, list[Point]]]:
    summary = summarise(results)
    for figure in FIGURES:
        if points := [point for point in summary if point.sweep == figure.sweep]:
            yield figure, points


def _order(result: "Result") -> tuple[int, int, int, int]:
    return SWEEPS.index(result["sweep"]), result["size"], METHODS.index(result["method"]), result["seed"]


def _write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    rounded = ([round(cell, 6) if isinstance(cell, float) else cell for cell in row] for row in rows)
    path.write_text(csv_text(rounded), encoding="utf-8", newline="")


def _axis_range(low: float, high: float) -> tuple[float, float]:
    """Stay within 0 to 1, and span enough that a flat line is not magnified into its rounding noise."""
    span = min(1, max(high - low, _LEAST_SPAN))
    low = min(max(0, (low + high - span) / 2), 1 - span)
    return low, low + span


def _draw(figure: Figure, points: list[Point], translate: Callable[[str], str] = str) -> "matplotlib.figure.Figure":
    """Draw each method's mean as a line, in a band of one standard deviation."""
    import matplotlib.figure
    from matplotlib.ticker import MaxNLocator

    canvas = matplotlib.figure.Figure(figsize=(6, 3.8), layout="constrained")
    axes = canvas.subplots()
    for method, (colour, marker) in _LINES.items():
        if line := [point for point in points if point.method == method]:
            sizes, means = [point.size for point in line], [point.mean[figure.measure] for point in line]
            spreads = [point.deviation[figure.measure] or 0 for point in line]
            low = [max(0, mean - spread) for mean, spread in zip(means, spreads, strict=True)]
            high = [min(1, mean + spread) for mean, spread in zip(means, spreads, strict=True)]
            axes.fill_between(sizes, low, high, color=colour, alpha=0.12, linewidth=0)
            label = translate(METHOD_NAMES[method])
            axes.plot(sizes, means, color=colour, marker=marker, markersize=5, label=label, clip_on=False)
    axes.set(xlabel=translate(_AXIS_NAMES[figure.sweep]), ylabel=translate(_AXIS_NAMES[figure.measure]))
    axes.set_ylim(_axis_range(*axes.get_ylim()))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    canvas.legend(loc="outside upper center", ncols=len(_LINES), frameon=False)
    return canvas
