"""What commands share: opening the site, and running a job in the foreground. Importing this loads no Django."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jobs.models import Job


def open_site() -> None:
    """Set Django up, and create or upgrade the database."""
    import django

    django.setup()
    from jobs import schema

    schema.bring_up_to_date()


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None]]:
    """Yield `report(done, total, stage="")`, which draws on standard error when that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total, stage="": bar.update(
            task, completed=done, total=total or None, description=stage or title
        )


def run(job: "Job") -> Any:
    """Run a job that was started with `foreground=True`, and return its result."""
    from jobs import foreground

    with progress_bar(job.title) as report:
        foreground.execute(job, report)
    if job.state != job.State.DONE:
        raise job.failure
    return job.result
