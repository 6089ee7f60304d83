from collections.abc import Iterable
from itertools import combinations, groupby
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from agreement import insights
from agreement.interpretation import plain_reading
from agreement.query import ReportQuery
from agreement.report import Line, Report
from agreement.stats.exports import as_csv, as_latex
from agreement.stats.figures import BREAKDOWNS, NAMES, SUBSETS, Figures, Row
from annotation import access

DOWNLOADS = {"csv": (as_csv, "text/csv"), "tex": (as_latex, "application/x-tex")}
LINES_A_PAGE = 20
MOST_IN_OVERVIEW = 8


@require_safe
def show(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    query = ReportQuery(project, request.GET)
    report, topic, subset = query.report(), query.cleaned_data["topic"], query.subsets[0]
    overall, yes_no = (row.figures for row in report.rows(["overall"]))
    confusion = insights.confusion(report.alike)
    names = [_(name) for name in NAMES.values()]
    if query.cleaned_data["by"]:
        page = Paginator(report.lines(query.breakdowns, [subset]), LINES_A_PAGE).get_page(request.GET.get("page"))
        tables = _tables(report, page, LINES_A_PAGE)
    else:
        breakdowns = [by for by in BREAKDOWNS if not (topic and by == "topic")]
        page, tables = None, _tables(report, report.lines(breakdowns, [subset]), MOST_IN_OVERVIEW)
    cells = (cell for table in tables for row in table["rows"] for cell in row["cells"])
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
        "tables": tables,
        "page": page,
        "reasons": sorted({reason for value, reason in cells if not value}),
        "labels": insights.LABELS,
        "confusion": [(a, [(a + b, confusion.get(a + b)) for b in insights.LABELS]) for a in insights.LABELS],
        "distances": [(a + b, report.distances[a][b]) for a, b in combinations(insights.LABELS, 2)],
        "annotators": insights.annotators(report.alike),
        "masked_rounds": report.masked_rounds,
        "unclear": [(report.topics[each.topic], each) for each in insights.unclear_topics(report.alike)],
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


def _tables(report: Report, lines: Iterable[Line], longest: int) -> list[dict[str, Any]]:
    """Return a table for each breakdown. One that is too long has no rows, and the page links to it instead."""
    tables = []
    for by, group in groupby(lines, lambda line: line.by):
        its_lines = list(group)
        rows = report.measure(its_lines) if len(its_lines) <= longest else []
        tables.append({"by": by, "title": _(BREAKDOWNS[by]), "rows": list(map(_shown, rows)), "length": len(its_lines)})
    return tables


def _shown(row: Row) -> dict[str, object]:
    return {"key": row.key, "name": row.name, "count": f"{row.figures.items:,}", "cells": _cells(row.figures)}


def _cells(figures: Figures) -> list[tuple[str, str]]:
    """Return each value with its interval, or nothing with the reason. Template filters would be slow at this."""
    return [
        ("", _(str(each.reason))) if each.value is None else (f"{each.value:z.3f}", each.interval)
        for each in figures.estimates.values()
    ]
