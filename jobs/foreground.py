"""Run a job inside a command, with its parts spread over this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import TYPE_CHECKING

import django
from django.conf import settings

if TYPE_CHECKING:  # A spawned process imports this module before Django is set up.
    from jobs.models import Job

PARTS_PER_PROCESS = 2  # Below this, starting a process costs more than it saves.


def execute(job: "Job", report: Callable[[int, int, str], None]) -> None:
    from jobs import queueing, running

    class ForegroundRun(running.Run):
        def progress(self, done: int, total: int, stage: str = "") -> None:
            super().progress(done, total, stage)
            report(done, total, self.job.stage)

        def wait_for(self, part_ids: list[int]) -> None:
            for done in _run_parts(part_ids):
                report(done, len(part_ids), self.job.stage)

    try:
        running.execute(job.pk, ForegroundRun)
    except KeyboardInterrupt:
        queueing.cancel(job)
        raise
    job.refresh_from_db()


def _run_parts(part_ids: list[int]) -> Iterator[int]:
    """Yield the number of parts ended so far."""
    processes = min(settings.CLTC_PROCESSES, len(part_ids) // PARTS_PER_PROCESS)
    if processes < 2:
        for done, part_id in enumerate(part_ids, 1):
            _run_part(part_id)
            yield done
        return
    # Spawned, not forked: this process has threads and a database connection.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _prepare_process)
    try:
        for done, future in enumerate(as_completed([pool.submit(_run_part, part_id) for part_id in part_ids]), 1):
            future.result()
            yield done
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches a part as a cancelled job.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_part(part_id: int) -> None:
    from jobs import running

    running.execute(part_id)
