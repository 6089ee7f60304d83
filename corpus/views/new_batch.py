"""The two ways to bring files: upload them, or choose them on the server. Both lead to the batch's preview."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST

from annotation import access
from corpus.forms import OptionsForm
from corpus.importing import intake
from jobs.errors import UserError

ENTRIES_PER_PAGE = 200


@csrf_exempt  # Checked in `_receive`: the check reads the body, which must not happen before the size is known.
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    access.require_admin(request.user)
    intake.check_upload_size(int(request.headers.get("Content-Length") or 0))
    try:
        files = request.FILES.getlist("files")
    except TooManyFilesSent:
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        raise UserError("An upload may hold up to %(limit)s files. Put more in a zip archive.", limit=most) from None
    return _receive(request, files)


@csrf_protect
def _receive(request: HttpRequest, files: list[UploadedFile]) -> HttpResponse:
    if not files:
        raise UserError("Choose at least one file.")
    options = {name: request.POST.get(name) for name in OptionsForm.base_fields}
    return redirect(intake.from_uploads(files, name=request.POST.get("name", ""), **options))


@require_http_methods(["GET", "POST"])
def server_folder(request: HttpRequest) -> HttpResponse:
    access.require_admin(request.user)
    if request.method == "POST":
        return redirect(intake.from_server(request.POST.get("path", "")))
    folder = intake.allowed_path(request.GET.get("path", ""))
    page = Paginator(intake.entries(folder), ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    above: list[Path] = [
        parent for parent in folder.parents if any(parent.is_relative_to(r) for r in settings.CLTC_IMPORT_FOLDERS)
    ]
    return render(request, "corpus/server_folder.html", {"folder": folder, "above": above[::-1], "page": page})
