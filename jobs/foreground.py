"""Run a job inside a command, with its parts spread over this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from typing import TYPE_CHECKING

import django
from django.conf import settings

if TYPE_CHECKING:  # A spawned process imports this module before Django is set up.
    from django.db.models import QuerySet

    from jobs.models import Job

FEWEST_POOLED_PARTS = 4  # Below this, starting processes costs more than it saves.


def execute(job: "Job", report: Callable[[int, int, str], None]) -> None:
    from jobs import queueing, running

    pooled: dict[int, Future[None]] = {}

    @cache
    def pool() -> ProcessPoolExecutor:
        # Spawned, not forked: this process has threads and a database connection.
        return ProcessPoolExecutor(settings.CLTC_PROCESSES, multiprocessing.get_context("spawn"), _prepare_process)

    class ForegroundRun(running.Run):
        def progress(self, done: int, total: int, stage: str = "") -> None:
            super().progress(done, total, stage)
            report(done, total, self.job.stage)

        def hand_over(self, parts: "QuerySet[Job]") -> bool:
            part_ids = list(parts.values_list("pk", flat=True))
            if settings.CLTC_PROCESSES > 1 and len(part_ids) >= FEWEST_POOLED_PARTS:
                pooled.update({pk: pool().submit(_run_part, pk) for pk in part_ids if pk not in pooled})
            return not pooled.keys().isdisjoint(part_ids)

        def wait_for(self, part_ids: list[int]) -> None:
            for done, part_id in enumerate(part_ids, 1):
                if part_id in pooled:
                    pooled[part_id].result()
                else:
                    _run_part(part_id)
                self.progress(done, len(part_ids))

        def take_turns(self) -> None:
            """Nobody else waits for this process."""

    try:
        running.execute(job.pk, ForegroundRun)
    except KeyboardInterrupt:
        queueing.cancel(job)
        raise
    finally:
        if pooled:
            pool().shutdown(wait=False, cancel_futures=True)
    job.refresh_from_db()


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
