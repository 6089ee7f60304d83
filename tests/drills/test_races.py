"""Labelling, submitting, reopening, deciding and reassigning, all at once on one round."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import pytest
from django.db import connection

from annotation.models import Assignment, Decision, Event, Label
from annotation.services import assignments, labelling
from jobs.errors import Conflict
from tests.support.cast import candidates_of, decide, label

pytestmark = [pytest.mark.drill, pytest.mark.django_db(transaction=True)]


def test_racing_actions_leave_a_history_that_explains_the_state(first_round, cast, project):
    label(first_round, cast.first, "YYYNNU")
    label(first_round, cast.second, "YNUNYU")
    candidates, acknowledged = candidates_of(first_round), []
    annotators = list(project.members.filter(role="annotator"))

    def seated(chance):
        return chance.choice(list(Assignment.objects.exclude(state="withdrawn")))

    def write(chance):
        assignment = seated(chance)
        versions = dict(Label.unblinded.filter(assignment=assignment).values_list("candidate", "version"))
        writes = [labelling.Write(uuid4(), c.pk, chance.choice("YN"), "", versions.get(c.pk)) for c in candidates]
        labelling.save(assignment, writes)
        acknowledged.extend(one.id for one in writes)

    actions = {
        write: 4,
        lambda chance: assignments.submit(seated(chance)): 8,
        lambda chance: assignments.reopen(seated(chance), by=cast.supervisor): 2,
        lambda chance: decide(chance.choice(candidates), chance.choice("YNI"), cast.supervisor): 6,
        lambda chance: assignments.withdraw(seated(chance), by=None, replacement=chance.choice(annotators)): 1,
    }

    def act(seed):
        chance = random.Random(seed)
        try:
            for action in chance.choices(list(actions), list(actions.values()), k=30):
                with suppress(Conflict):
                    action(chance)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(act, range(6)))
    for assignment in Assignment.objects.filter(state="open"):
        assignments.submit(assignment)

    history = list(Event.unblinded.order_by("pk"))
    times_kept = Counter(event.write_id for event in history)
    assert {times_kept[write_id] for write_id in acknowledged} == {1}

    states, labels = {}, {}
    for event in history:
        if event.kind == "label" and not event.refusal:
            assert states[event.assignment_id] in ("assigned", "reopened")
            labels[event.assignment_id, event.candidate_id] = event.value
        elif event.kind not in ("label", "decision"):
            states[event.assignment_id] = event.kind
    assert labels == {(row.assignment_id, row.candidate_id): row.value for row in Label.unblinded.all()}

    pair = [pk for pk, state in states.items() if state == "submitted"]
    assert len(pair) == 2
    decisions = {decision.candidate_id: decision for decision in Decision.unblinded.all()}
    for candidate in candidates_of(first_round):
        votes = {labels.get((assignment, candidate.pk)) for assignment in pair}
        if None in votes:
            expected = ""
        elif decision := decisions.get(candidate.pk):
            expected = "" if decision.stale else decision.value
        else:
            expected = votes.pop() if votes in ({"Y"}, {"N"}) else ""
        assert candidate.final == expected
