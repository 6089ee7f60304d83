import numpy as np
import pytest

from discovery.methods import scores

pytestmark = pytest.mark.once

# What CLUTO 2.1.2 printed for re0, `direct`, k = 13: a row for each cluster and a column for each class.
RE0 = """
     0 104   4  0  0   3  0  0  0  0 0  1  0
     0  75   1  0  1  22  0  0  0  0 0  0  0
     2  15   5  2  4   0  0  3  2  6 2  7  1
     0 108   1  0  0   1  0  0  0  0 0  0  0
     0  34  25  0  2   6  0  0  0  0 0  0  0
    11  25   2  2 47   3  3 14 23 22 8  0 14
     1  53  46 28  0   4  1  0  0  0 0 27  0
     0   4  82  0  0   0  1  0  0  0 0  0  0
     0  10   1  0  0 111  0  0  0  0 0  0  0
     0  64   0  6  0  42  1  0  0  0 0  0  0
     1  11 118  2  0   1  1  0  0  1 0  1  0
     1  12  16  1  6   7 70  3 12 10 1  2  0
     0  93  18  1  0  19  3  0  0  0 0  0  0
"""


def test_entropy_and_purity_match_cluto_on_re0():
    table = np.array(RE0.split(), int).reshape(13, 13)
    assert scores.entropy(table) == pytest.approx(0.388, abs=0.0005)
    assert scores.purity(table) == pytest.approx(0.648, abs=0.0005)


def test_the_extremes():
    assert scores.score(["a", "a", "b", "b"], [7, 7, 3, 3]) == pytest.approx((0, 1, 1))
    assert scores.score(["a", "b", "a", "b"], [0, 0, 1, 1]) == pytest.approx((1, 0.5, 0))
    assert scores.score(["a", "a"], [0, 1])[:2] == (0, 1)
