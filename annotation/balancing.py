"""Share rounds among annotators so that loads and pairings come out even. Needs no Django."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple


class Vacancy(NamedTuple):
    round: int
    size: int
    free_seats: int
    seated: Sequence[int]
    eligible: Sequence[int]


def share(
    vacancies: Iterable[Vacancy], loads: Mapping[int, int], earlier_teams: Iterable[Iterable[int]] = ()
) -> list[tuple[int, int]]:
    """Return (round, annotator) pairs. A seat stays free if nobody eligible is left for it.

    The largest rounds go first, which leaves the small ones to even the loads out. Each seat goes to whoever has
    least to read, where every round already shared with the same partner weighs like one more round to read.
    """
    load = Counter(loads)
    together = Counter(frozenset(pair) for team in earlier_teams for pair in combinations(team, 2))
    seats = []
    for vacancy in sorted(vacancies, key=lambda vacancy: (-vacancy.size, vacancy.round)):
        team = list(vacancy.seated)
        for _ in range(vacancy.free_seats):
            shared = {
                person: sum(together[frozenset((person, partner))] for partner in team)
                for person in vacancy.eligible
                if person not in team
            }
            if not shared:
                break
            *_, chosen = min((load[person] + count * vacancy.size, count, person) for person, count in shared.items())
            together.update(frozenset((chosen, partner)) for partner in team)
            load[chosen] += vacancy.size
            team.append(chosen)
            seats.append((vacancy.round, chosen))
    return seats
