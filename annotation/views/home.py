from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from annotation import access
from annotation.views.pages import SignedIn
from corpus.models import Batch


@require_GET
def home(request: SignedIn) -> HttpResponse:
    """List the user's projects. With a single one to annotate and nothing else to do, go straight there."""
    user = request.user
    topics = Count("topics", filter=Q(topics__dropped=False))
    supervised = list(access.supervised_projects(user).annotate(topic_count=topics).order_by("name"))
    annotated = list(access.annotated_projects(user).order_by("name"))
    may_create = access.may_create_projects(user)
    if len(annotated) == 1 and not may_create:
        return redirect("annotation:workbench", annotated[0].pk)
    context = {
        "supervised": supervised,
        "annotated": annotated,
        "may_create": may_create,
        "has_articles": may_create and Batch.objects.filter(ready=True).exists(),
    }
    return render(request, "annotation/home.html", context)
