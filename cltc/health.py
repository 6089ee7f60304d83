"""`/healthz`, for load balancers and people."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseFault
from django.http import HttpRequest, JsonResponse
from django.utils.module_loading import import_string

from jobs import registry
from jobs.models import Worker


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    """Answer 200 while people can label, which takes the database alone."""
    try:
        workers = {queue: Worker.slots_for(queue) for queue in (registry.QUICK, registry.LONG)}
    except DatabaseFault:
        workers = None
    report = {"database": workers is not None, "broker": broker_answers(), "workers": workers}
    return JsonResponse(report, status=200 if report["database"] else 503)


def broker_answers() -> bool:
    from kombu.exceptions import OperationalError

    try:
        with import_string(settings.CELERY_APP).connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except (OperationalError, OSError):
        return False
    return True
