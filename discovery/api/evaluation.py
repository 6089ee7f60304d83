from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Endpoint
from discovery.evaluation.outcome import MOST_SEEDS, SEEDS
from discovery.evaluation.report import summarise
from discovery.methods.names import METHODS
from discovery.services import evaluating
from discovery.views.evaluation import download
from jobs.api import JobSerializer
from jobs.models import Job


class NewEvaluationSerializer(serializers.Serializer[None]):
    seeds = serializers.IntegerField(min_value=1, max_value=MOST_SEEDS, default=SEEDS)
    sweeps = serializers.BooleanField(default=True, help_text="Also vary the number of articles and of topics.")
    methods = serializers.ListField(child=serializers.ChoiceField(METHODS), min_length=1, default=list(METHODS))

    def validate_methods(self, methods: list[str]) -> list[str]:
        return [method for method in METHODS if method in methods]


class PointSerializer(serializers.Serializer[None]):
    sweep = serializers.CharField(help_text="whole, articles (the most in a topic) or topics (how many).")
    size = serializers.IntegerField()
    method = serializers.CharField()
    seeds = serializers.IntegerField()
    mean = serializers.DictField(child=serializers.FloatField(), help_text="Of entropy, purity and nmi.")
    deviation = serializers.DictField(child=serializers.FloatField(allow_null=True))


class EvaluationSerializer(JobSerializer):
    """A job. Once it is done, `result` holds every run, `points` their means, and `files` what can be downloaded."""

    points = serializers.SerializerMethodField()
    files = serializers.SerializerMethodField()

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "points", "files"]

    @extend_schema_field(PointSerializer(many=True))
    def get_points(self, job: Job) -> list[dict[str, object]]:
        return [point._asdict() for point in summarise(job.result["results"])] if job.result else []

    def get_files(self, job: Job) -> list[str]:
        return list(evaluating.files(job))


class EvaluationView(Endpoint):
    queryset = Job.objects.none()
    lookup_url_kwarg = "job_id"

    def get_queryset(self) -> QuerySet[Job]:
        return evaluating.evaluations(self.project())


class EvaluationList(EvaluationView, generics.ListAPIView[Any]):
    """List a project's evaluations, newest first."""

    serializer_class = JobSerializer

    @extend_schema(request=NewEvaluationSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start scoring the clustering methods against the project's final labels."""
        return self.reply(evaluating.start(self.project(), by=self.user, **self.body(NewEvaluationSerializer)), 202)


class EvaluationDetail(EvaluationView, generics.RetrieveAPIView[Any]):
    """Get an evaluation's state and, once it is done, its scores."""

    serializer_class = EvaluationSerializer


class EvaluationFile(Endpoint):
    @extend_schema(operation_id="projects_evaluations_file", responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, project_id: int, job_id: int, name: str) -> FileResponse:
        """Download a figure or a table that the evaluation lists under `files`."""
        return download(request, project_id, job_id, name)
