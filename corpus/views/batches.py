"""The list of batches, and a batch from its preview to its account."""

from collections import Counter
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.dates import MONTHS_3
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from annotation import access
from corpus.formats import Record
from corpus.forms import OptionsForm
from corpus.importing import account, intake, planning, removing, services
from corpus.models import Batch, Language
from jobs.errors import UserError
from jobs.templatetags.said import said

ROWS_SHOWN = 20


@require_GET
def batch_list(request: HttpRequest) -> HttpResponse:
    access.require_admin(request.user)
    context = {
        "page": Paginator(Batch.objects.select_related("job").defer("tally"), 50).get_page(request.GET.get("page")),
        "form": OptionsForm(),
        "folders": settings.CLTC_IMPORT_FOLDERS,
        "most_bytes": intake.UPLOAD_BYTES,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "corpus/batches.html", context)


@require_http_methods(["GET", "POST"])
def batch(request: HttpRequest, batch_id: int) -> HttpResponse:
    """Show a batch. A post changes the options of one that waits, to preview it again."""
    batch = _batch(request, batch_id)
    if request.method == "POST":
        intake.set_options(batch, **{name: request.POST.get(name) for name in OptionsForm.base_fields})
        return redirect(batch)
    notes = batch.remarks.filter(is_reject=False)
    context = {
        "batch": batch,
        "files": batch.parts.aggregate(count=Sum("file_count", default=0), size=Sum("size", default=0)),
        "notes": [*notes[:ROWS_SHOWN], *account.renames(batch, ROWS_SHOWN)],
        "note_count": notes.count() + batch.renamed().count(),
    }
    if batch.state == "waiting":
        return render(request, "corpus/batch_preview.html", context | _preview(batch))
    context |= {
        "progress": account.progress(batch),
        "rejects": batch.remarks.filter(is_reject=True)[:ROWS_SHOWN],
        "used": removing.is_used(batch),
    }
    return render(request, "corpus/batch.html", context | _charts(batch))


@require_GET
def progress(request: HttpRequest, batch_id: int) -> HttpResponse:
    access.require_admin(request.user)
    batch = Batch.objects.filter(pk=batch_id).select_related("job").first()
    if not batch:
        return HttpResponseClientRedirect(reverse("corpus:batches"))
    if batch.ready or not batch.job or batch.job.finished:
        return HttpResponseClientRefresh()
    return render(request, "corpus/_progress.html", {"batch": batch, "progress": account.progress(batch)})


@require_POST
def start(request: HttpRequest, batch_id: int) -> HttpResponse:
    batch = _batch(request, batch_id)
    services.start(batch, by=request.user)  # type: ignore[arg-type]
    return redirect(batch)


@require_POST
def cancel(request: HttpRequest, batch_id: int) -> HttpResponse:
    batch = _batch(request, batch_id)
    services.cancel(batch)
    return redirect(batch)


@require_POST
def delete(request: HttpRequest, batch_id: int) -> HttpResponse:
    services.delete(_batch(request, batch_id), by=request.user)  # type: ignore[arg-type]
    return redirect(Batch.objects.filter(pk=batch_id).first() or "corpus:batches")


@require_GET
def rejects(request: HttpRequest, batch_id: int) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        account.as_csv(_batch(request, batch_id)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="batch-{batch_id}-rejects.csv"'},
    )


def _batch(request: HttpRequest, batch_id: int) -> Batch:
    access.require_admin(request.user)
    return get_object_or_404(Batch.objects.select_related("job"), pk=batch_id)


def _preview(batch: Batch) -> dict[str, Any]:
    try:
        items, fault = intake.preview(batch), ""
    except UserError as error:
        items, fault = [], said(error.message)
    return {
        "form": OptionsForm(initial=batch.options),
        "records": [item for item in items if isinstance(item, Record)],
        "problems": [planning.remark(batch.pk, item, 0) for item in items if not isinstance(item, Record)],
        "fault": fault,
    }


def _charts(batch: Batch) -> dict[str, Any]:
    """Return the tally as rows to draw: the largest sources and types, and a row of twelve months for each year."""
    months = batch.tally.get("months", {})
    years = sorted({month[:4] for month in months if month})
    calendar = [(year, [months.get(f"{year}-{month:02}", 0) for month in range(1, 13)]) for year in years]
    return {
        "languages": [(Language(code).label, n) for code, n in sorted(batch.tally.get("languages", {}).items())],
        "sources": Counter(batch.tally.get("sources", {})).most_common(ROWS_SHOWN),
        "types": Counter(batch.tally.get("types", {})).most_common(ROWS_SHOWN),
        "calendar": [(year, counts, sum(counts)) for year, counts in calendar],
        "month_names": MONTHS_3.values(),
        "undated": months.get("", 0),
    }
