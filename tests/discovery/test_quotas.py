import pytest

from discovery.expansion import quotas

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("lacking", "expected"),
    [
        ({"zh": 300, "en": 100}, {"zh": 75, "en": 25}),
        ({"zh": 0, "en": 200}, {"en": 100}),
        ({"zh": 1, "en": 9}, {"zh": 10, "en": 27}),
        ({}, {}),
    ],
)
def test_a_round_is_shared_by_what_each_language_lacks(lacking, expected):
    assert quotas.by_lack(100, lacking) == expected


def test_one_language_fills_in_for_the_other():
    assert quotas.within({"zh": 50, "en": 50}, {"zh": 20, "en": 500}) == {"zh": 20, "en": 80}
    assert quotas.within({"zh": 50, "en": 50}, {"zh": 20, "en": 60}) == {"zh": 20, "en": 60}
