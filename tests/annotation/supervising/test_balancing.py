import random
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.balancing import Vacancy, share

pytestmark = pytest.mark.once


def teams(sizes, people, seats=2, loads=None):
    found = defaultdict(set)
    for round, person in share(
        [Vacancy(n, size, seats, [], range(people)) for n, size in enumerate(sizes)], loads or {}
    ):
        found[round].add(person)
    return found


def loads_of(sizes, found):
    return sum((Counter(dict.fromkeys(team, sizes[round])) for round, team in found.items()), Counter())


def test_four_people_and_six_equal_rounds_form_every_pair_once():
    assert len({frozenset(team) for team in teams([100] * 6, 4).values()}) == 6


@pytest.mark.parametrize("smallest", [1000, 50])
def test_a_project_of_the_papers_size_comes_out_even(smallest):
    chance = random.Random(0)
    sizes = [chance.randint(smallest, 1000) for _ in range(150)]
    found = teams(sizes, 12)
    loads = loads_of(sizes, found).values()
    pairs = Counter(frozenset(team) for team in found.values())
    assert max(loads) <= 1.05 * sum(loads) / 12
    assert len(pairs) == 66  # Twelve choose two; an even share is 2.3 rounds each.
    assert max(pairs.values()) <= 4


def test_whoever_is_behind_with_their_reading_gets_nothing_more():
    assert 0 not in loads_of([10] * 6, teams([10] * 6, 4, loads={0: 500}))


def test_earlier_partners_are_parted():
    assert share([Vacancy(1, 10, 1, [1], [2, 3])], {}, [[1, 2]]) == [(1, 3)]


@settings(max_examples=50)
@given(st.lists(st.integers(1, 1000), min_size=1, max_size=20), st.integers(1, 6), st.integers(1, 4))
def test_every_round_gets_as_many_different_people_as_can_be_had(sizes, people, seats):
    assert [len(team) for team in teams(sizes, people, seats).values()] == [min(people, seats)] * len(sizes)
