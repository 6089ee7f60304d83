"""Releases that the site makes in the background and keeps for download."""

from dataclasses import asdict
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet

from annotation import access
from annotation.models import Project
from jobs import queueing
from jobs.errors import Conflict
from jobs.running import Run
from releases import aside, output
from releases.contents import Options
from releases.models import Release
from releases.services import exporting


def visible_to(user: access.Visitor) -> QuerySet[Release]:
    return Release.objects.filter(project__in=access.supervised_projects(user)).select_related("job", "created_by")


def start(project: Project, options: Options, *, by: User | None = None) -> Release:
    exporting.check(project, options)
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)  # Numbers are handed out in turn.
        number = project.releases.aggregate(last=Max("number", default=0))["last"] + 1
        release = project.releases.create(number=number, options=asdict(options), created_by=by)
        release.job = queueing.start("export", by=by, project_id=project.pk, release_id=release.pk)
        release.save(update_fields=["job"])
    return release


def build(run: Run, release_id: int) -> dict[str, Any]:
    release = Release.objects.filter(pk=release_id).first()
    if release is None:
        raise Conflict("The release was deleted.")
    with output.to_zip(release.path) as files:
        counts = exporting.write(release.project, Options(**release.options), files, run.progress)["counts"]

    def record() -> dict[str, Any]:
        Release.objects.filter(pk=release_id).update(counts=counts, size=release.path.stat().st_size)
        return {"release_id": release_id}

    try:
        return run.conclude(record)
    finally:
        if not Release.objects.filter(pk=release_id).exists():
            release.path.unlink(missing_ok=True)


def opened(release: Release) -> IO[bytes]:
    if not release.ready:
        raise Conflict("This release is not finished.")
    try:
        return release.path.open("rb")
    except FileNotFoundError:
        raise Conflict("This release’s file is no longer on the server. Make a new release.") from None


def delete(release: Release) -> None:
    if release.job:
        queueing.cancel(release.job)
    path = release.path
    release.delete()
    path.unlink(missing_ok=True)
    aside.clear_leftovers(path.parent, path.name)
