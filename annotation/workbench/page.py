"""What the workbench's page and the consistency view's page both hand to their scripts."""

from typing import Any

import orjson
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import mark_safe

from annotation.access import Visitor
from annotation.services.writes import LONGEST_NOTE

MODULES = "bench gloss keys ledger list marks page queue reader refusals saving server texts"


def owner(user: Visitor) -> str:
    """Name a user to their browser. The date tells them from the same number on an earlier site at this address."""
    return f"{user.pk}-{user.date_joined:%Y%m%d%H%M%S}"  # type: ignore[union-attr]


def context(request: HttpRequest, urls: dict[str, str], **data: Any) -> dict[str, Any]:
    shared = {"owner": owner(request.user), "csrfCookie": settings.CSRF_COOKIE_NAME}
    data |= {**shared, "urls": {**urls, "glosses": reverse("glosses")}}
    # Django's `json_script` would take longer than the queries. With no "<", nothing can end the script element.
    encoded = orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS).replace(b"<", rb"\u003c")
    return {
        "data": data,
        "data_json": mark_safe(encoded.decode()),
        "modules": [f"workbench/{name}.js" for name in MODULES.split()],
        "longest_note": LONGEST_NOTE,
    }
