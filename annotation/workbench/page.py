"""What the workbench's page and the consistency view's page both hand to their scripts."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from annotation.access import Visitor
from annotation.services.labelling import LONGEST_NOTE

MODULES = "bench gloss keys ledger list marks page queue reader refusals saving server texts"


def owner(user: Visitor) -> str:
    """Name a user to their browser. The date tells them from the same number on an earlier site at this address."""
    return f"{user.pk}-{user.date_joined:%Y%m%d%H%M%S%f}"  # type: ignore[union-attr]


def context(request: HttpRequest, urls: dict[str, str], **data: Any) -> dict[str, Any]:
    shared = {"owner": owner(request.user), "csrfCookie": settings.CSRF_COOKIE_NAME}
    return {
        "data": {**data, **shared, "urls": {**urls, "glosses": reverse("glosses")}},
        "modules": [f"workbench/{name}.js" for name in MODULES.split()],
        "longest_note": LONGEST_NOTE,
    }
