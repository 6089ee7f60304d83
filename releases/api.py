from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation import access
from jobs.api import JobSerializer
from releases.contents import FORMATS, LARGEST_DRAW, LARGEST_SEED, Options
from releases.models import Release
from releases.services import archives, uploads


class ReleaseOptionsSerializer(serializers.Serializer[Options]):
    formats = serializers.ListField(
        child=serializers.ChoiceField(FORMATS),
        allow_empty=False,
        required=False,
        help_text="By default xml. The JSON Lines files are always included.",
    )
    ids_only = serializers.BooleanField(default=False, help_text="Leave out the articles' titles and texts.")
    annotators = serializers.BooleanField(default=False, help_text="Add each annotator's labels, under pseudonyms.")
    topics = serializers.IntegerField(
        min_value=1, max_value=LARGEST_DRAW, allow_null=True, default=None, help_text="Draw this many topics."
    )
    max_articles = serializers.IntegerField(
        min_value=1,
        max_value=LARGEST_DRAW,
        allow_null=True,
        default=None,
        help_text="Keep only related articles, at most this many for each topic.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=LARGEST_SEED, default=0)


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    options = ReleaseOptionsSerializer()
    job = JobSerializer(allow_null=True)
    ready = serializers.BooleanField()

    class Meta:
        model = Release
        fields = ["id", "project", "number", "options", "ready", "job", "counts", "size", "created_at"]


class ReleaseView(generics.GenericAPIView[Release]):
    serializer_class = ReleaseSerializer
    queryset = Release.objects.none()
    lookup_url_kwarg = "release_id"

    def get_queryset(self) -> QuerySet[Release]:
        return archives.visible_to(self.request.user)


class ReleaseList(ReleaseView, generics.ListAPIView[Release]):
    """List a project's releases, newest first."""

    def get_queryset(self) -> QuerySet[Release]:
        project = access.supervised_project(self.request.user, self.kwargs["project_id"])
        return super().get_queryset().filter(project=project)

    @extend_schema(request=ReleaseOptionsSerializer, responses={202: ReleaseSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start a release. Download it once `ready` is true."""
        project = access.supervised_project(request.user, project_id)
        given = ReleaseOptionsSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        release = archives.start(project, Options(**given.validated_data), by=cast(User, request.user))
        return Response(ReleaseSerializer(release).data, status=202)


class ReleaseDetail(ReleaseView, generics.RetrieveDestroyAPIView[Release]):
    """Follow a release, or delete it with its file."""

    def perform_destroy(self, instance: Release) -> None:
        archives.delete(instance)


class ReleaseDownload(ReleaseView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, release_id: int) -> FileResponse:
        """Download a finished release as a zip archive."""
        release = self.get_object()
        return FileResponse(archives.opened(release), as_attachment=True, filename=release.file_name)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Take `Accept: application/zip`, though errors are still JSON."""
        return super().perform_content_negotiation(request, force=True)


class ProjectImportSerializer(serializers.Serializer[None]):
    file = serializers.FileField(max_length=200, help_text="A release's zip archive, TREC qrels or a TDT topic table.")
    name = serializers.CharField(max_length=200, default="", allow_blank=True, help_text="By default the release's.")
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True, help_text="Of a file of judgments.")
    skip_missing = serializers.BooleanField(default=False, help_text="Leave out labels of articles not on this site.")


class ProjectImport(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ProjectImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Make a project of labels from elsewhere. For admins. The job's result has the `project_id`."""
        access.require_admin(request.user)
        given = ProjectImportSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        job = uploads.start(given.validated_data.pop("file"), **given.validated_data, by=cast(User, request.user))
        return Response(JobSerializer(job).data, status=202)


urlpatterns = [
    path("projects/import/", ProjectImport.as_view(), name="api-project-import"),
    path("projects/<int:project_id>/releases/", ReleaseList.as_view(), name="api-releases"),
    path("releases/<int:release_id>/", ReleaseDetail.as_view(), name="api-release"),
    path("releases/<int:release_id>/download/", ReleaseDownload.as_view(), name="api-release-download"),
]
