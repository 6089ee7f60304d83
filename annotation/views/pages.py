"""What the supervisors' and accounts' views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from jobs.errors import UserError
from jobs.templatetags.said import said

form_page = require_http_methods(["GET", "POST"])


class SignedIn(HttpRequest):
    user: User


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Put a service's refusal on the form, so that nothing typed is lost."""
    try:
        yield
    except UserError as error:
        form.add_error(None, said(error.message))


def render_form(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form.errors else 200)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """Return the values of a form that holds nothing typed, such as a button, or refuse it in one message."""
    if not form.is_valid():
        raise UserError("%(problem)s", problem=next(iter(form.errors.values()))[0])
    return form.cleaned_data
