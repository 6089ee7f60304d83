from dataclasses import asdict

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from agreement import insights
from agreement.interpretation import plain_reading
from agreement.query import ReportQuery
from agreement.stats.figures import BREAKDOWNS, SUBSETS
from agreement.views.report import download
from annotation.api.base import Endpoint

PARAMETERS = [
    OpenApiParameter("topic", int, description="Only this topic."),
    OpenApiParameter("by", str, many=True, enum=list(BREAKDOWNS), description="Only these breakdowns."),
    OpenApiParameter("subset", str, enum=list(SUBSETS), description="All items, or those labelled only Y or N."),
]


class EstimateSerializer(serializers.Serializer[None]):
    value = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True, help_text="With `high`, the 95% bootstrap interval.")
    high = serializers.FloatField(allow_null=True)
    undefined_draws = serializers.IntegerField(help_text="Draws that were left out of the interval.")
    reason = serializers.CharField(allow_null=True, help_text="Why the value is undefined.")


class AgreementRowSerializer(serializers.Serializer[None]):
    by = serializers.CharField()
    key = serializers.CharField(allow_blank=True)
    name = serializers.CharField()
    subset = serializers.CharField()
    items = serializers.IntegerField(help_text="Items with two or more labels.")
    resampled = serializers.CharField(allow_null=True, help_text="What the bootstrap drew: topics or items.")
    estimates = serializers.DictField(child=EstimateSerializer())


class AnnotatorFiguresSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    labels = serializers.IntegerField()
    shares = serializers.DictField(child=serializers.FloatField())
    finals = serializers.IntegerField(help_text="How many of their items have a final label.")
    agreement_with_final = serializers.FloatField(allow_null=True)


class UnclearTopicSerializer(serializers.Serializer[None]):
    topic = serializers.IntegerField()
    items = serializers.IntegerField()
    disputed = serializers.FloatField(help_text="The share of items whose labels differ or include U.")
    commonest_pair = serializers.CharField()


class AgreementReportSerializer(serializers.Serializer[None]):
    count = serializers.IntegerField(help_text="Of rows, on all pages.")
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    rows = AgreementRowSerializer(many=True)
    confusion = serializers.DictField(child=serializers.IntegerField(), help_text="By unordered pair, such as YN.")
    annotators = AnnotatorFiguresSerializer(many=True, help_text="From rounds in which nothing waits for a decision.")
    unclear_topics = UnclearTopicSerializer(many=True)
    reading = serializers.ListField(child=serializers.CharField())


class RowPages(PageNumberPagination):
    """Shorter than other lists' pages, since each row's interval takes milliseconds."""

    page_size = 20
    page_size_query_param = "page_size"
    max_page_size = 1000


class AgreementReport(Endpoint):
    pagination_class = RowPages

    @extend_schema(
        parameters=[*PARAMETERS, OpenApiParameter("page", int), OpenApiParameter("page_size", int)],
        responses=AgreementReportSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        """Get the agreement between annotators in a project's reviewable rounds."""
        query = ReportQuery(self.project(), request.query_params)
        report = query.report()
        overall, yes_no = report.rows(["overall"])
        confusion = insights.confusion(report.alike)
        lines = self.paginate_queryset(report.lines(query.breakdowns, query.subsets)) or []
        page = self.get_paginated_response([row.as_json() for row in report.measure(lines)]).data
        return Response(
            {
                "rows": page.pop("results"),
                **page,
                "confusion": confusion,
                "annotators": [asdict(each) for each in insights.annotators(report.alike)],
                "unclear_topics": [asdict(each) for each in insights.unclear_topics(report.alike)],
                "reading": plain_reading(overall.figures, yes_no.figures, confusion),
            }
        )


class AgreementCsv(Endpoint):
    @extend_schema(parameters=PARAMETERS, responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, project_id: int) -> HttpResponse:
        """Download the agreement figures as CSV."""
        return download(request, project_id, "csv")


class AgreementLatex(Endpoint):
    @extend_schema(parameters=PARAMETERS, responses={(200, "application/x-tex"): OpenApiTypes.STR})
    def get(self, request: Request, project_id: int) -> HttpResponse:
        """Download the agreement figures as LaTeX tables."""
        return download(request, project_id, "tex")


urlpatterns = [
    path("projects/<int:project_id>/agreement/", AgreementReport.as_view(), name="api-agreement"),
    path("projects/<int:project_id>/agreement/csv/", AgreementCsv.as_view(), name="api-agreement-csv"),
    path("projects/<int:project_id>/agreement/latex/", AgreementLatex.as_view(), name="api-agreement-latex"),
]
