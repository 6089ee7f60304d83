"""The geometry of the paper's Figure 3: related articles per topic and language, as paired bars."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from annotation.overview.topics import Progress

WIDTH, HEIGHT = 1200, 180
WIDEST_BAR = 32
MOST_NUMBERS = 30


class Bar(NamedTuple):
    lang: str
    x: str
    height: str


class Column(NamedTuple):
    caption: str
    bars: list[Bar]


class Chart(NamedTuple):
    """Lengths are strings, which a template prints as they are in every locale."""

    columns: list[Column]
    bar_width: str
    gridlines: list[tuple[int, str]]
    """Each a count of articles and its distance from the top."""
    numbers: list[tuple[int, str]]
    """Each a topic's number and its distance from the left."""


def bars(rows: Sequence[Progress]) -> Chart | None:
    """Return None while there is nothing to draw."""
    tallest = max((side.related for row in rows for side in row.yields), default=0)
    if not tallest:
        return None
    step = _round_step(tallest / 4)
    top = step * math.ceil(tallest / step)
    slot = WIDTH / len(rows)
    width = min(slot * 0.4, WIDEST_BAR)
    every = _round_step(len(rows) / MOST_NUMBERS)
    columns = [
        Column(
            f"{row.topic.number}. {row.topic}: {row.zh.related} + {row.en.related}",
            [
                Bar(side.lang, f"{slot * (place + 0.5) + offset:.2f}", f"{HEIGHT * side.related / top:.1f}")
                for side, offset in zip(row.yields, (-width, 0), strict=True)
            ],
        )
        for place, row in enumerate(rows)
    ]
    gridlines = [(count, f"{HEIGHT * (1 - count / top):.1f}") for count in range(0, top + 1, step)]
    numbers = [(row.topic.number, f"{slot * (place + 0.5):.1f}") for place, row in enumerate(rows)]
    return Chart(columns, f"{width:.2f}", gridlines, numbers[every - 1 :: every])


def _round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20... that is at least `least`."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
