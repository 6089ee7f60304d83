"""What the supervisors' and accounts' views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from annotation import access
from annotation.models import Project
from jobs.errors import UserError
from jobs.models import Job
from jobs.templatetags.said import said

form_page = require_http_methods(["GET", "POST"])


class SignedIn(HttpRequest):
    user: User


def running_jobs(request: SignedIn, project: Project) -> QuerySet[Job]:
    """Return the first few of a project's unfinished jobs. Each one that a page shows polls the server."""
    return access.jobs_for(request.user).filter(project_id=project.pk, state__in=Job.UNFINISHED).order_by("pk")[:3]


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
