"""What the benchmarks share. Each records its figures under a name, in the folder that CLTC_BENCH names."""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

FOLDER = Path(os.environ.get("CLTC_BENCH") or Path(tempfile.gettempdir(), "cltc-bench"))


def record(name: str, figures: dict[str, object]) -> None:
    """Print figures, and keep them in FOLDER/results/NAME.json."""
    text = json.dumps(figures, indent=1, ensure_ascii=False)
    (FOLDER / "results").mkdir(parents=True, exist_ok=True)
    (FOLDER / "results" / f"{name}.json").write_text(text)
    print(name, text, flush=True)


def percentiles(seconds: Sequence[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return {"p50_ms": round(cuts[9] * 1000, 2), "p95_ms": round(cuts[18] * 1000, 2)}


def timed(call: Callable[[], object]) -> float:
    """Return the seconds that a call takes."""
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def repeated(call: Callable[[T], object], arguments: Iterable[T]) -> dict[str, float]:
    """Return the percentiles of calling with each argument in turn."""
    return percentiles([timed(partial(call, argument)) for argument in arguments])
