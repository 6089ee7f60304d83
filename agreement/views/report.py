from itertools import combinations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from agreement import insights
from agreement.interpretation import plain_reading
from agreement.query import ReportQuery
from agreement.stats.exports import as_csv, as_latex
from agreement.stats.figures import BREAKDOWNS, NAMES, SUBSETS, Figures, Row
from annotation import access

DOWNLOADS = {"csv": (as_csv, "text/csv"), "tex": (as_latex, "application/x-tex")}


@require_safe
def show(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    query = ReportQuery(project, request.GET)
    report, topic, subset = query.report(), query.cleaned_data["topic"], query.subsets[0]
    overall, yes_no = (row.figures for row in report.rows(["overall"]))
    confusion = insights.confusion(report.tallies)
    names = [_(name) for name in NAMES.values()]
    tables = {by: report.rows([by], [subset]) for by in BREAKDOWNS if not (topic and by == "topic")}
    estimates = (each for rows in tables.values() for row in rows for each in row.figures.estimates.values())
    context = {
        "project": project,
        "topic": topic,
        "topics": report.topics.values(),
        "subset": subset,
        "subsets": [(key, _(title)) for key, title in SUBSETS.items()],
        "names": names,
        "overall": overall,
        "headline": zip(names, _cells(overall), strict=True),
        "reading": plain_reading(overall, yes_no, confusion),
        "tables": [
            {"by": by, "title": _(BREAKDOWNS[by]), "rows": list(map(_shown, rows))}
            for by, rows in tables.items()
            if rows
        ],
        "reasons": sorted({_(each.reason) for each in estimates if each.reason}),
        "labels": insights.LABELS,
        "confusion": [(a, [(a + b, confusion.get(a + b)) for b in insights.LABELS]) for a in insights.LABELS],
        "distances": [(a + b, report.distances[a][b]) for a, b in combinations(insights.LABELS, 2)],
        "annotators": insights.annotators(report.tallies),
        "masked_rounds": report.masked_rounds,
        "unclear": [(report.topics[each.topic], each) for each in insights.unclear_topics(report.tallies)],
    }
    return render(request, "agreement/report.html", context)


@require_safe
def download(request: HttpRequest, project_id: int, kind: str) -> HttpResponse:
    query = ReportQuery(access.supervised_project(request.user, project_id), request.GET)
    write, content_type = DOWNLOADS[kind]
    with translation.override("en"):
        text = write(query.report().rows(query.breakdowns, query.subsets))
    headers = {"Content-Disposition": f'attachment; filename="agreement.{kind}"'}
    return HttpResponse(text, f"{content_type}; charset=utf-8", headers=headers)


def _shown(row: Row) -> dict[str, object]:
    return {"key": row.key, "name": row.name, "count": f"{row.figures.items:,}", "cells": _cells(row.figures)}


def _cells(figures: Figures) -> list[tuple[str, str]]:
    """Return each value with its interval, or nothing with the reason. Template filters would be slow at this."""
    return [
        ("", _(str(each.reason))) if each.value is None else (f"{each.value:z.3f}", each.interval)
        for each in figures.estimates.values()
    ]
