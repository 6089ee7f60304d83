"""The Celery app. Its one task runs a job row; see `jobs`."""

import logging
import os
import warnings
from pathlib import Path

from celery import Celery
from celery.exceptions import SecurityWarning
from django.conf import settings

logger = logging.getLogger(__name__)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cltc.settings")
warnings.filterwarnings("ignore", category=SecurityWarning)  # Its advice for root names an option that `cltc` lacks.


def transport_options() -> dict[str, object]:
    if not settings.CELERY_BROKER_URL.startswith("filesystem:"):
        prefix = os.environ.get("CLTC_REDIS_PREFIX", "cltc:")
        return {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0, "global_keyprefix": prefix}
    folder: Path = settings.CLTC_HOME / "broker"
    (folder / "messages").mkdir(parents=True, exist_ok=True)
    return {
        "data_folder_in": str(folder / "messages"),
        "data_folder_out": str(folder / "messages"),
        "control_folder": str(folder / "control"),
        "polling_interval": 0.05,
    }


app = Celery("cltc")
app.conf.update(
    broker_url=settings.CELERY_BROKER_URL,
    broker_transport_options=transport_options(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_max_memory_per_child=1_000_000,  # KiB: give back what a discovery run took.
)


@app.task(name="cltc.run_job")
def run_job(job_id: int) -> None:
    from jobs import running

    try:
        running.execute(job_id)
    except Exception:  # Celery's own log line would quote the error's message.
        logger.exception("Job %s was cut short. It is sent again when its lease runs out.", job_id)
