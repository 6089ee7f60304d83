import logging
import sys

from django.urls import resolve

from cltc.logs import DiscreetFormatter


def test_a_failed_request_is_logged_without_its_path_or_the_error_message(rf):
    request = rf.get("/jobs/1234567/")
    request.resolver_match = resolve(request.path)
    article = "licensed text"
    try:
        raise ValueError(article)
    except ValueError:
        record = logging.LogRecord("django", 40, "", 0, "Error: %s", (request.path,), sys.exc_info())
    record.request = request
    line = DiscreetFormatter().format(record)
    assert all(part in line for part in ("jobs/<int:job_id>/", "test_logs.py", "ValueError"))
    assert not any(part in line for part in ("1234567", article))
