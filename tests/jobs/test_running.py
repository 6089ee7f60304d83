"""The job record, with handlers made for the test."""

import errno
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from jobs import console, queueing, recovery, registry, running
from jobs.errors import UserError
from jobs.models import Job, Worker
from tests.support.cast import signed_in

pytestmark = pytest.mark.django_db


@registry.handler("test-square", title="Square")
def square(run, number):
    if number < 0:
        raise UserError("%(number)s is negative.", number=number)
    return number**2


@registry.handler("test-sum", title="Sum of squares")
def sum_of_squares(run, numbers):
    return sum(run.parts("test-square", [{"number": number} for number in numbers]))


@pytest.fixture
def start():
    """Start a job whose handler is the given function."""

    def start(function, **options):
        registry.handler("test-once", title="Once")(function)
        return queueing.start("test-once", **options)

    return start


@pytest.fixture
def sent(monkeypatch):
    from cltc.celery import app

    ids = []
    monkeypatch.setattr(app, "send_task", lambda name, args, **options: ids.extend(args))
    return ids


@pytest.fixture
def worker():
    return Worker.objects.create(name="w", queue="long", slots=1, alive_until=timezone.now() + timedelta(hours=1))


def fresh(job):
    return Job.objects.get(pk=job.pk)


def expire(job):
    Job.objects.filter(pk=job.pk).update(state="running", lease_until=timezone.now() - timedelta(seconds=1))


def test_a_job_is_sent_only_after_commit(sent, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = queueing.start("test-square", number=3)
        assert sent == []
    assert sent == [job.pk]


def test_a_message_delivered_twice_runs_once(start):
    calls = []
    job = start(lambda run: calls.append(1))
    running.execute(job.pk)
    running.execute(job.pk)
    assert (calls, fresh(job).state) == ([1], "done")


def test_an_attempt_that_lost_its_lease_writes_nothing(start):
    def overtaken(run):
        if run.job.attempt == 1:
            expire(run.job)
            recovery.sweep()
            running.execute(run.job.pk)
        return run.conclude(lambda: Group.objects.create(name=f"attempt {run.job.attempt}").name)

    job = start(overtaken)
    running.execute(job.pk)
    assert [group.name for group in Group.objects.all()] == [fresh(job).result] == ["attempt 2"]


@pytest.mark.parametrize("foreground", [False, True])
def test_parts_fan_in(run_jobs, foreground):
    job = queueing.start("test-sum", numbers=[1, 2, 3], foreground=foreground)
    console.run(job) if foreground else run_jobs()
    assert (fresh(job).state, fresh(job).result) == ("done", 14)


def test_a_failed_part_fails_the_job_with_its_cause():
    with pytest.raises(UserError, match="-2 is negative"):
        console.run(queueing.start("test-sum", numbers=[1, -2], foreground=True))


def test_parts_are_sent_a_few_at_a_time_so_that_other_jobs_get_a_turn(sent, worker):
    job = queueing.start("test-sum", numbers=list(range(50)))
    running.execute(job.pk)
    assert len(sent) == 2
    running.execute(sent[0])
    assert len(sent) == len(set(sent)) == 3


def test_cancelling_stops_running_code_at_its_next_report(start):
    def cancelled(run):
        queueing.cancel(fresh(run.job))
        run.progress(1, 2)
        Group.objects.create(name="too late")

    job = start(cancelled)
    running.execute(job.pk)
    assert (fresh(job).state, Group.objects.count()) == ("cancelled", 0)


@pytest.mark.parametrize(
    ("error", "cause"), [(OSError(errno.ENOSPC, "No space"), "disk is full"), (KeyError("article text"), "KeyError")]
)
def test_a_failure_has_a_cause_that_quotes_no_data(start, error, cause):
    def failing(run):
        raise error

    job = start(failing)
    running.execute(job.pk)
    assert fresh(job).state == "failed"
    assert cause in str(fresh(job).error)
    assert "article text" not in str(fresh(job).error)


def test_the_sweep_sends_a_lost_message_again_only_beside_an_idle_worker(sent, worker):
    job = queueing.start("test-square", number=3)
    Job.objects.update(sent_at=timezone.now() - timedelta(minutes=5))
    busy = Job.objects.create(kind="test-square", queue="long", state="running", lease_until=worker.alive_until)
    recovery.sweep()
    assert sent == []
    busy.delete()
    recovery.sweep()
    recovery.sweep()
    assert sent == [job.pk]


def test_a_job_that_keeps_killing_its_worker_fails():
    job = queueing.start("test-square", number=3)
    states = []
    for _ in range(5):
        expire(job)
        recovery.sweep()
        states.append(fresh(job).state)
    assert states == ["queued"] * 4 + ["failed"]


def test_the_same_work_is_queued_once(run_jobs):
    first = queueing.start("test-square", key="three", number=3)
    assert queueing.start("test-square", key="three", number=3) == first
    run_jobs()
    assert queueing.start("test-square", key="three", number=3) != first


def test_the_page_says_when_no_worker_is_alive(cast, worker):
    job = queueing.start("test-square", number=3)
    client = signed_in(cast.admin)
    assert "No worker" not in client.get(f"/jobs/{job.pk}/").text
    Worker.objects.update(alive_until=timezone.now())
    assert "No worker" in client.get(f"/jobs/{job.pk}/").text


def test_parts_do_not_outlive_a_job_that_failed_beside_them(start):
    def fail_meanwhile(run):
        run.share_out("test-square", [{"number": 2}, {"number": 3}])
        raise UserError("The disk is full.")

    job = start(fail_meanwhile)
    running.execute(job.pk)
    assert [one.state for one in (fresh(job), *job.parts.all())] == ["failed", "cancelled", "cancelled"]
