"""Keep the web server and the Celery workers running, and sweep for lost jobs."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

import click
from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection
from django.utils import timezone

from jobs import recovery, registry
from jobs.errors import UserError
from jobs.models import Worker

logger = logging.getLogger(__name__)
TICK = 2.0  # seconds between sweeps
GRACE = 5.0  # seconds that a process gets to stop
QUICK_SLOTS = 2  # One stays free while the indexer has the other.


@dataclass
class Child:
    """A process that is started again when it dies, and ends with us however we end."""

    args: list[str]
    queue: str = ""
    slots: int = 0
    pass_fds: tuple[int, ...] = ()
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)

    def keep_running(self) -> None:
        if self.process and self.process.poll() is None:
            return
        self.send(signal.SIGKILL)
        command = [sys.executable, "-P", "-m", "cltc.tether", *self.args]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=self.pass_fds, process_group=0)
        if self.queue:  # People who are labelling get the processors before any job does.
            os.setpriority(os.PRIO_PROCESS, self.process.pid, 19)

    def send(self, number: signal.Signals) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, number)

    @property
    def name(self) -> str:
        return f"{self.queue}@{socket.gethostname()}:{os.getpid()}"


def serve(host: str, port: int, *, long_jobs: bool = True) -> None:
    """Serve until interrupted."""
    listener = listen(host, port)
    os.environ["CLTC_HOST"] = "*" if host in ("0.0.0.0", "::") and not settings.CLTC_URL else host
    web = Child(
        [
            *("gunicorn", "cltc.wsgi", f"--bind=fd://{listener.fileno()}", "--preload", "--log-level=warning"),
            *(f"--workers={settings.CLTC_PROCESSES}", "--threads=4", "--keep-alive=75", "--graceful-timeout=3"),
        ],
        pass_fds=(listener.fileno(),),
    )
    workers = [_celery(registry.QUICK, QUICK_SLOTS), _celery(registry.LONG, settings.CLTC_PROCESSES)]
    click.echo(f"CLTC is at {settings.CLTC_URL or address(host, port)}. Stop it with Ctrl-C.", err=True)
    _supervise([web, *workers[: 2 if long_jobs else 1]])


def work() -> None:
    """Run long jobs until interrupted."""
    click.echo(f"Waiting for jobs, {settings.CLTC_PROCESSES} at a time. Stop with Ctrl-C.", err=True)
    _supervise([_celery(registry.LONG, settings.CLTC_PROCESSES)])


def has_worker() -> bool:
    here = Worker.objects.filter(name__startswith=f"{registry.LONG}@{socket.gethostname()}:")
    return here.filter(alive_until__gt=timezone.now()).exists()


def address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    """Hold the port here, so that requests wait, not fail, while the web server starts or restarts."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UserError(
            "Cannot listen on %(address)s (%(cause)s). Choose another with --host or --port.",
            address=address(host, port),
            cause=error.strerror,
        ) from error


def _celery(queue: str, slots: int) -> Child:
    options = [f"--queues={queue}", f"--concurrency={slots}", f"--hostname={queue}-{os.getpid()}@%h"]
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return Child(["celery", "--app=cltc.celery", "--quiet", "worker", *options, *quiet], queue, slots)


def _supervise(children: list[Child]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    workers = [child for child in children if child.queue]
    try:
        while not stopping.is_set():
            for child in children:
                child.keep_running()
            _tick(workers)
            stopping.wait(TICK)
    finally:
        _stop(children)
        with suppress(DatabaseFault):
            Worker.objects.filter(name__in=[worker.name for worker in workers]).delete()


def _tick(workers: list[Child]) -> None:
    now = timezone.now()
    alive_until = now + max(settings.CLTC_LEASE / 4, timedelta(seconds=3 * TICK))
    try:
        Worker.objects.bulk_create(
            [Worker(name=w.name, queue=w.queue, slots=w.slots, alive_until=alive_until) for w in workers],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["alive_until"],
        )
        Worker.objects.filter(alive_until__lt=now).delete()
        recovery.sweep()
    except DatabaseFault:
        logger.warning("The database cannot be reached; trying again.")
        connection.close()


def _stop(children: list[Child]) -> None:
    """Ask, then insist. A job that is cut short is taken up again when its lease runs out."""
    processes = [child.process for child in children if child.process]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
    for child in children:
        child.send(signal.SIGKILL)
