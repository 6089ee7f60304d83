"""The consistency view, where a supervisor decides what the annotators differ on."""

from datetime import timedelta
from itertools import combinations_with_replacement
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from agreement import conflicts
from agreement.conflicts import Show
from annotation import access
from annotation.models import Project, Value
from annotation.services import decisions
from annotation.workbench import page
from corpus.models import Language

PAGE_SIZE = 500
# A decision is dated before it commits, so one that the page missed may look older than the page.
LONGEST_COMMIT = timedelta(minutes=2)
PAIRS = [(one + other, f"{one} / {other}") for one, other in combinations_with_replacement(Value.values, 2)]


class FilterForm(forms.Form):
    show = forms.ChoiceField(label=_("State"), choices=Show.choices)
    topic = forms.TypedChoiceField(label=_("Topic"), coerce=int, empty_value=None, required=False)
    lang = forms.ChoiceField(
        label=_("Language"), choices=[("", _("Both languages")), *Language.choices], required=False
    )
    pair = forms.ChoiceField(label=_("Pair of labels"), choices=[("", _("Any labels")), *PAIRS], required=False)

    def __init__(self, project: Project, query: dict[str, Any]) -> None:
        pair = "".join(sorted(query.get("pair", ""), key="".join(Value.values).find))
        # A link from the confusion matrix means the whole cell, whether decided or not.
        super().__init__({"show": Show.ALL if pair else Show.WAITING, **query, "pair": pair})
        topics = [(topic.pk, f"{topic.number}. {topic}") for topic in project.topics.filter(dropped=False)]
        self.fields["topic"].choices = [("", _("All topics")), *topics]  # type: ignore[attr-defined]


@require_safe
def consistency(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    since = timezone.now() - LONGEST_COMMIT
    form = FilterForm(project, request.GET.dict())
    found: Any = conflicts.Listing(project, **form.cleaned_data) if form.is_valid() else []
    listed = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))

    # Whatever the filter, a refused decision must be there to be looked at.
    refusals = conflicts.refusals(project, request.user)
    pks = list(dict.fromkeys([*(refusal["candidate"] for refusal in refusals), *listed]))
    rows, rounds = conflicts.describe(project, pks)
    writes = reverse("decisions", args=[project.pk])
    urls = {
        "writes": writes,
        "states": f"{writes}?{urlencode({'since': since.isoformat()})}",
        "texts": reverse("conflict-texts", args=[project.pk]),
        "after": f"{request.path}?{urlencode({name: value for name, value in form.cleaned_data.items() if value})}",
    }
    context = page.context(
        request,
        urls,
        rows=rows,
        states=list(conflicts.states_of(project, pks).values()),
        refusals=refusals,
        rounds={
            r.pk: {
                "topic": r.topic_id,
                "name": str(r.topic),
                "keywords": r.topic.keywords,
                "number": r.number,
                "scope": r.scope,
            }
            for r in rounds
        },
    )
    context |= {
        "project": project,
        "form": form,
        "page": listed,
        "values": [(value, name) for value, name in Value.choices if value in decisions.VALUES],
        "any_reviewable": bool(rows) or access.reviewable_rounds(project).exists(),
    }
    return render(request, "agreement/consistency.html", context)
