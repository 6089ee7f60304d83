"""The site's indexes, and linking pasted text."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import access
from annotation.views.pages import SignedIn, form_page, posted, refusal_on, render_form
from jobs.errors import UserError
from jobs.models import Job
from jobs.templatetags.said import said
from linking import services
from linking.forms import BuildForm, TextForm

LEAST_SHOWN = 0.05


@form_page
def index(request: SignedIn) -> HttpResponse:
    access.require_project_creator(request.user)
    form = TextForm(posted(request), initial={"index": request.GET.get("index")})
    result = None
    if form.is_valid():
        options = form.cleaned_data.copy()
        try:
            result = services.link_text(options.pop("index"), **options, threshold=LEAST_SHOWN)
            result["pieces"] = _pieces(options["text"], result["links"])
        except UserError as error:
            form.add_error("text", said(error.message))
    builds = access.jobs_for(request.user).filter(kind=services.BUILD_JOB).order_by("-pk")[:5]
    context = {
        "result": result,
        "indexes": services.indexes(),
        "jobs": [
            job for at, job in enumerate(builds) if not job.finished or (not at and job.state == Job.State.FAILED)
        ],
    }
    return render_form(request, "linking/index.html", form, **context)


def _pieces(text: str, links: list[dict[str, Any]]) -> list[tuple[str, dict[str, Any] | None]]:
    """Cut the text into the confident links, and what lies between them."""
    from linking.linker import CONFIDENT
    from linking.methods.ranking import Link, apart

    # Each link's place in `links` stands in for its target.
    confident = [Link(link["start"], link["end"], at, 0) for at, link in enumerate(links) if link["score"] >= CONFIDENT]
    pieces: list[tuple[str, dict[str, Any] | None]] = []
    done = 0
    for start, end, at, _score in apart(confident):
        pieces += (text[done:start], None), (text[start:end], links[at] | {"number": at + 1})
        done = end
    return [*pieces, (text[done:], None)]


@form_page
def build(request: SignedIn) -> HttpResponse:
    access.require_admin(request.user)
    form = BuildForm(request.POST, request.FILES) if request.method == "POST" else BuildForm()
    if form.is_valid():
        with refusal_on(form):
            services.start_build(**form.cleaned_data, by=request.user)
            return redirect("linking:index")
    return render_form(request, "linking/build.html", form)


@require_POST
def delete(request: SignedIn, name: str) -> HttpResponse:
    access.require_admin(request.user)
    services.delete_index(name)
    messages.success(request, _("The index was deleted."))
    return redirect("linking:index")
