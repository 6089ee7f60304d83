"""Projects, their selections and their settings."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from annotation.api.base import Endpoint, ListEndpoint, ids_field, named_in_body
from annotation.distances import TABLE_3
from annotation.models import Project
from annotation.overview import selections
from annotation.services import assignments, projects
from corpus.models import Batch

tagged = extend_schema(tags=["projects"])


class DistancesSerializer(serializers.Serializer):
    """Distances from 0 to 1, by pair of labels in alphabetical order. A pair that is left out keeps its value."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {pair: serializers.FloatField(min_value=0, max_value=1, required=False) for pair in TABLE_3}

    def to_representation(self, distances: dict[str, float]) -> dict[str, float]:
        return TABLE_3 | distances


class SettingsSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=projects.LONGEST_NAME, required=False)
    guidelines = serializers.CharField(allow_blank=True, required=False)
    annotators_per_round = serializers.IntegerField(min_value=1, max_value=assignments.MOST_SEATS, required=False)
    cluster_target = serializers.IntegerField(min_value=0, max_value=projects.LARGEST_TARGET, required=False)
    expansion_target = serializers.IntegerField(min_value=0, max_value=projects.LARGEST_TARGET, required=False)
    distances = DistancesSerializer(required=False)


class FiltersSerializer(serializers.Serializer):
    date_from = serializers.DateField(allow_null=True, required=False)
    date_to = serializers.DateField(allow_null=True, required=False)
    sources = serializers.ListField(child=serializers.CharField(allow_blank=True), max_length=500, required=False)
    types = serializers.ListField(child=serializers.CharField(allow_blank=True), max_length=500, required=False)


class ProjectSerializer(SettingsSerializer, FiltersSerializer, serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        exclude = ["created_at", "draft_of"]


class NewProjectSerializer(FiltersSerializer):
    name = serializers.CharField(max_length=projects.LONGEST_NAME)
    batches = ids_field(required=False, min_length=1, help_text="By default, all that are ready.")


class AddedBatchesSerializer(serializers.Serializer):
    batches = ids_field(min_length=1)


class SelectionSizeSerializer(serializers.Serializer):
    zh = serializers.IntegerField()
    en = serializers.IntegerField()
    undated_left_out = serializers.IntegerField()


class OfferedBatchSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class SelectableSerializer(serializers.Serializer):
    batches = OfferedBatchSerializer(many=True)
    sources = serializers.ListField(child=serializers.CharField(allow_blank=True))
    types = serializers.ListField(child=serializers.CharField(allow_blank=True))


@tagged
class Projects(ListEndpoint):
    """List the projects that you supervise. Annotators begin at /api/my/assignments/."""

    serializer_class = ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return access.supervised_projects(self.user).prefetch_related("batches").order_by("pk")

    @extend_schema(request=NewProjectSerializer, responses={201: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Create a project, and become its supervisor. For admins and for supervisors of another project."""
        access.require_project_creator(self.user)
        given = self.body(NewProjectSerializer)
        if "batches" in given:
            given["batches"] = named_in_body(Batch.objects.all(), given["batches"])
        return self.reply(projects.create(supervisor=self.user, **given), 201)


@tagged
class Selectable(Endpoint):
    serializer_class = SelectableSerializer

    def get(self, request: Request) -> Response:
        """List the batches, sources and types that a project can select."""
        access.require_project_creator(self.user)
        facets = {facet: selections.on_offer(facet) for facet in ("sources", "types")}
        return self.reply({"batches": Batch.objects.filter(ready=True), **facets})


@tagged
class ProjectDetail(Endpoint):
    serializer_class = ProjectSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """Show a project's selection and settings."""
        return self.reply(self.project())

    @extend_schema(request=SettingsSerializer)
    def patch(self, request: Request, project_id: int) -> Response:
        """Change a project's settings."""
        project, settings = self.project(), self.body(SettingsSerializer)
        if "distances" in settings:
            settings["distances"] = project.distances | settings["distances"]
        projects.update(project, **settings)
        return self.reply(project)


@tagged
class ProjectSelection(Endpoint):
    serializer_class = SelectionSizeSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """Count the selected articles, and the undated ones that the date range leaves out."""
        return self.reply(selections.size(self.project().selection))

    @extend_schema(request=AddedBatchesSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        """Add batches to the selection."""
        project = self.project()
        projects.add_batches(project, named_in_body(Batch.objects.all(), self.body(AddedBatchesSerializer)["batches"]))
        return self.reply(selections.size(project.selection))


urlpatterns = [
    path("projects/", Projects.as_view(), name="api-projects"),
    path("selectable/", Selectable.as_view(), name="api-selectable"),
    path("projects/<int:project_id>/", ProjectDetail.as_view(), name="api-project"),
    path("projects/<int:project_id>/selection/", ProjectSelection.as_view(), name="api-selection"),
]
