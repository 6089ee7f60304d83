import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreement.stats import figures
from agreement.stats.matrices import banded_product
from agreement.stats.measuring import measure
from agreement.stats.ratings import Scale, count_patterns

pytestmark = pytest.mark.once

LABELS = ("Y", "N", "U", "I")
NOMINAL = Scale(LABELS)
CASES_FILE = Path(os.environ.get("CLTC_DATA", "/nowhere")) / "agreement/cases.json"
CASES = json.loads(CASES_FILE.read_text())["cases"] if CASES_FILE.exists() else []
CASE_NAMES = {
    "observed_agreement": "observed",
    "pi": "pi",
    "kappa": "kappa",
    "alpha_nominal": "alpha",
    "alpha_weighted": "alpha_weighted",
    "gwet_ac1": "ac1",
}


def ratings_of(rows, annotators="abcdefgh"):
    """Rows are sequences of labels, with None or "." for no label."""
    return count_patterns(
        {name: label for name, label in zip(annotators, row, strict=False) if label not in (None, ".")} for row in rows
    )


def values(rows, scale=NOMINAL):
    return measure([ratings_of(rows)], scale, draws=0).values()


def cross_table(labels, counts):
    cells = [(first, second) for first in labels for second in labels]
    return [cell for cell, count in zip(cells, counts, strict=True) for _ in range(count)]


def table(labels, distance):
    return {a: {b: distance(a, b) for b in labels} for a in labels}


def test_artstein_and_poesio_2008_integrated_example():
    distances = table("SIC", lambda a, b: 0 if a == b else 0.5 if "C" in (a, b) else 1)
    found = values(cross_table("SIC", [46, 0, 0, 6, 32, 6, 0, 0, 10]), Scale(tuple("SIC"), distances))
    published = {"observed": 0.88, "pi": 0.7995, "kappa": 0.8013, "alpha_weighted": 0.8156}
    assert {name: found[name] for name in published} == pytest.approx(published, abs=5e-5)


def test_krippendorffs_four_observers_with_gaps():
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    interval = Scale(tuple("12345"), table("12345", lambda a, b: (int(a) - int(b)) ** 2))
    found = values(zip(*observers, strict=True), interval)
    assert (found["alpha"], found["alpha_weighted"]) == pytest.approx((0.743, 0.849), abs=5e-4)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_case(case):
    scale = Scale(tuple(case["categories"]), case["distance"])
    complete = [row for row in case["ratings"] if None not in row]
    for suffix, rows in ("", case["ratings"]), ("_complete_rows", complete):
        found = values(rows, scale)
        expected = {ours: case["expected"].get(theirs + suffix, ...) for theirs, ours in CASE_NAMES.items()}
        expected = {name: value for name, value in expected.items() if value is not ...}
        assert expected or suffix
        assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-8)


def test_kappas_chance_term_is_averaged_over_pairs_by_their_shared_items():
    # a and b: 4 items, chance 3/4 * 1/2 + 1/4 * 1/2 = 1/2. b and c: 2 items, chance 1. Together 2/3.
    found = values(["YY.", "YY.", "YN.", "NN.", ".YY", ".YY", "N.."])
    assert found["observed"] == pytest.approx(5 / 6)
    assert found["kappa"] == pytest.approx((5 / 6 - 2 / 3) / (1 - 2 / 3))


def test_guessing_at_each_topics_base_rate_flatters_only_the_pooled_kappa():
    mostly_yes = ratings_of(cross_table("YN", [361, 19, 19, 1]))  # independent guesses, 95% Y
    mostly_no = ratings_of(cross_table("YN", [1, 19, 19, 361]))
    found = measure([mostly_yes, mostly_no], NOMINAL, draws=0).values()
    assert (found["kappa"], found["kappa_within"]) == pytest.approx((0.81, 0))


@pytest.mark.parametrize(
    ("topics", "name", "reason"),
    [
        ([["Y.", ".N"]], "observed", figures.NO_PAIRS),
        ([["YY", "YY", "N."]], "alpha", figures.ONE_LABEL),
        ([["YY..", "..NN"]], "kappa", figures.ONE_LABEL_A_PAIR),
        ([["YY"], ["NN"]], "kappa_within", figures.ONE_LABEL_A_TOPIC),
        ([["YN", "YY"]], "alpha_weighted", figures.NO_DISTANCE),
    ],
)
def test_an_undefined_figure_has_a_reason_and_no_value(topics, name, reason):
    scale = Scale(LABELS, table(LABELS, lambda a, b: float(a != b and "I" in (a, b))))
    estimate = measure([ratings_of(rows) for rows in topics], scale).estimates[name]
    assert (estimate.value, estimate.low, estimate.reason) == (None, None, reason)


def test_item_interval_matches_cohens_standard_error():
    # Cohen's 1960 table: kappa .4915 with a large-sample standard error of .0510.
    found = measure([ratings_of(cross_table("YNU", [88, 14, 18, 10, 40, 10, 2, 6, 12]))], NOMINAL, draws=5000)
    kappa = found.estimates["kappa"]
    assert found.resampled == "items"
    assert (kappa.low, kappa.high) == pytest.approx((0.4915 - 1.96 * 0.051, 0.4915 + 1.96 * 0.051), abs=0.008)


def test_project_intervals_resample_whole_topics():
    # Half of 40 topics agree on everything and half on nothing: binomial(40, 1/2) has quantiles 14 and 26.
    topics = [ratings_of(["YY", "NN"] * 500), ratings_of(["YN", "NY"] * 500)] * 20
    found = measure(topics, NOMINAL, draws=5000)
    observed = found.estimates["observed"]
    assert found.resampled == "topics"
    assert (observed.low, observed.high) == pytest.approx((14 / 40, 26 / 40))


def test_a_crowds_interval_matches_the_binomial():
    # 400 items, each with a pair of its own, half agreed: binomial(400, 1/2) has quantiles 180 and 220.
    crowd = count_patterns({f"a{item}": "Y", f"b{item}": "YN"[item % 2]} for item in range(400))
    observed = measure([crowd], NOMINAL).estimates["observed"]
    assert (observed.low, observed.value, observed.high) == pytest.approx((0.45, 0.5, 0.55), abs=0.006)


def test_the_banded_product_is_the_product():
    rng = np.random.default_rng(1)
    left, right = rng.random((100, 50)) * (rng.random((100, 50)) < 0.02), rng.random((50, 7))
    left[32:64] = 0
    assert banded_product(left, right) == pytest.approx(left @ right)


def test_undefined_draws_are_counted_apart():
    # A draw misses the only item with an N with probability (19/20)^20 = .358.
    alpha = measure([ratings_of(["YY"] * 19 + ["YN"])], NOMINAL).estimates["alpha"]
    assert alpha.undefined_draws == pytest.approx(358, abs=45)
    assert alpha.low < alpha.high <= 0


def test_the_seed_alone_decides_the_interval():
    rows = cross_table("YNU", [88, 14, 18, 10, 40, 10, 2, 6, 12])
    shuffled = random.Random(1).sample(rows, len(rows))
    first = measure([ratings_of(rows)], NOMINAL, seed=3)
    assert measure([ratings_of(shuffled)], NOMINAL, seed=3) == first
    assert measure([ratings_of(rows)], NOMINAL, seed=4) != first


ROWS = st.lists(st.text("YNUI.", min_size=4, max_size=4), min_size=1, max_size=25)
UNEVEN = table(LABELS, lambda a, b: abs(LABELS.index(a) - LABELS.index(b)) ** 1.5)
quick = settings(derandomize=True, max_examples=40, deadline=None)


@quick
@given(ROWS, st.permutations("abcd"), st.randoms(use_true_random=False))
def test_order_of_items_and_names_of_annotators_change_nothing(rows, annotators, rng):
    scale = Scale(LABELS, UNEVEN)
    reordered = ratings_of(rng.sample(rows, len(rows)), annotators)
    assert measure([reordered], scale, draws=0).values() == pytest.approx(values(rows, scale))


@quick
@given(ROWS, st.permutations("pqrs"))
def test_renaming_labels_changes_nothing(rows, names):
    old = dict(zip(names, LABELS, strict=True))
    renamed = [row.translate(str.maketrans("YNUI", "".join(names))) for row in rows]
    scale = Scale(tuple("pqrs"), table("pqrs", lambda a, b: UNEVEN[old[a]][old[b]]))
    assert values(renamed, scale) == pytest.approx(values(rows, Scale(LABELS, UNEVEN)))


@quick
@given(ROWS, st.floats(1e-6, 1e6))
def test_scaling_the_distances_changes_nothing(rows, factor):
    scaled = Scale(LABELS, table(LABELS, lambda a, b: factor * UNEVEN[a][b]))
    assert values(rows, scaled) == pytest.approx(values(rows, Scale(LABELS, UNEVEN)), abs=1e-9)
