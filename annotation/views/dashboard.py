from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from annotation import access
from annotation.overview import chart, people, topics
from annotation.views.pages import SignedIn, running_jobs
from annotation.views.topics import TOPICS_PER_PAGE


@require_GET
def dashboard(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    rows = topics.progress(project, project.topics.filter(dropped=False))
    workloads = people.workloads(project)
    stages = Counter(row.stage for row in rows)
    context = {
        "project": project,
        "page": Paginator(rows, TOPICS_PER_PAGE).get_page(request.GET.get("page")),
        "stages": {stage.value: count for stage, count in stages.items()},
        "judged": stages[topics.Stage.FINISHED] + stages[topics.Stage.SHORT],
        "related": {"zh": sum(row.zh.related for row in rows), "en": sum(row.en.related for row in rows)},
        "waiting": sum(row.waiting for row in rows),
        "unread": sum(load.unread for load in workloads),
        "workloads": workloads,
        "shut_out": [load.member for load in workloads if load.open_rounds and not load.member.user.is_active],
        "too_few_annotators": len(workloads) < project.annotators_per_round,
        "jobs": running_jobs(request, project),
        "chart": chart.bars(rows),
    }
    return render(request, "annotation/projects/dashboard.html", context)
