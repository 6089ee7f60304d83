"""What every request shares: headers, the caller's address, and errors that a user can act on."""

import sys
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults
from rest_framework.response import Response

from jobs.errors import Conflict, UserError
from jobs.faults import explain
from jobs.templatetags.said import said

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"  # noqa: E501


class StrictHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # The next person at this browser must not find a page of labels behind the Back button.
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def status_of(error: Exception) -> int:
    return 409 if isinstance(error, Conflict) else 400 if isinstance(error, UserError) else 503


class ClearErrors(MiddlewareMixin):
    """Show a refused form post on the page that it came from, and any other known fault on a page of its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (message := explain(error)):
            return None
        origin = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(origin, {request.get_host()}):
            messages.error(request, said(message))
            return HttpResponse(headers={"HX-Refresh": "true"}) if "HX-Request" in request.headers else redirect(origin)
        return render(request, "400.html", {"message": said(message)}, status=status_of(error))


def server_error(request: HttpRequest) -> HttpResponse:
    """Explain a fault that arose outside the view, such as a lost database while the sign-in was being checked."""
    error = sys.exception()
    if not error or not (message := explain(error)):
        return defaults.server_error(request)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": said(message)}, status=503)
    # Rendered without the request, whose user would be looked up again.
    return HttpResponse(render_to_string("400.html", {"message": said(message)}), status=503)


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler

    if message := explain(error):
        return Response({"detail": said(message)}, status=status_of(error))
    response = exception_handler(error, context)
    if response is not None and response.status_code == 404:
        response.data = {"detail": "Not found."}  # Hidden and missing must read alike.
    return response


def client_address(request: HttpRequest) -> str:
    """Return the address that the outermost trusted proxy saw. Anything left of it is the client's own claim."""
    chain = [*request.headers.get("X-Forwarded-For", "").replace(",", " ").split(), request.META.get("REMOTE_ADDR", "")]
    return chain[max(0, len(chain) - 1 - settings.CLTC_PROXIES)]
