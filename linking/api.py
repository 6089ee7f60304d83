from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from annotation.api.base import Endpoint
from jobs.api import JobSerializer
from linking import services
from linking.forms import METHODS


class LinkIndexSerializer(serializers.Serializer):
    name = serializers.CharField()
    built = serializers.CharField(help_text="ISO 8601, in UTC.")
    pages = serializers.DictField(child=serializers.IntegerField(), help_text="By language.")
    title_pairs = serializers.DictField(child=serializers.IntegerField(), help_text="By language.")
    links = serializers.IntegerField()
    mentions = serializers.IntegerField()
    bytes = serializers.IntegerField()


class LinkBuildSerializer(serializers.Serializer):
    name = serializers.CharField()
    uploads = serializers.ListField(child=serializers.FileField(), required=False)
    paths = serializers.ListField(child=serializers.CharField(), required=False, help_text="On the server.")
    lexicon = serializers.FileField(required=False, help_text="EDICT or JMdict.")


class LinkTextSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=services.LONGEST_TEXT, trim_whitespace=False)
    lang = serializers.CharField(required=False, help_text="zh, ja or en; by default told by the script.")
    method = serializers.ChoiceField(METHODS, default="ours")
    threshold = serializers.FloatField(min_value=0, max_value=1, default=0)


class WikiLinkSerializer(serializers.Serializer):
    start = serializers.IntegerField(help_text="In code points.")
    end = serializers.IntegerField()
    anchor = serializers.CharField()
    target = serializers.CharField(help_text="The English page's id.")
    title = serializers.CharField()
    summary = serializers.CharField(help_text="The page's first sentence.")
    score = serializers.FloatField(help_text="The probability that the wiki's editors would make this link.")


class LinkedTextSerializer(serializers.Serializer):
    lang = serializers.CharField()
    links = WikiLinkSerializer(many=True)


class ProjectIndexSerializer(serializers.Serializer):
    name = serializers.CharField(allow_blank=True, help_text="Empty for no index.")
    titles_as_lexicon = serializers.BooleanField(default=False)


def _existing(name: str) -> str:
    if name not in services.shelf().names():
        raise Http404
    return name


class IndexList(Endpoint):
    pagination_class = None

    @extend_schema(responses=LinkIndexSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the link indexes."""
        access.require_project_creator(request.user)
        return Response(LinkIndexSerializer(services.indexes(), many=True).data)

    @extend_schema(request=LinkBuildSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Start building an index from uploaded files or from files on the server."""
        access.require_admin(request.user)
        job = services.start_build(**self.body(LinkBuildSerializer), by=self.user)
        return Response(JobSerializer(job).data, 202)


class IndexDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Delete an index that no project uses."""
        access.require_admin(request.user)
        services.delete_index(_existing(name))
        return Response(status=204)


class LinkText(Endpoint):
    @extend_schema(request=LinkTextSerializer, responses=LinkedTextSerializer)
    def post(self, request: Request, name: str) -> Response:
        """Link a text to the English wiki. Links come best first."""
        access.require_project_creator(request.user)
        return Response(services.link_text(_existing(name), **self.body(LinkTextSerializer)))


class ProjectChoice(Endpoint):
    @extend_schema(responses=ProjectIndexSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        """Tell which link index a project uses."""
        choice = services.choice_of(self.project())
        return Response(ProjectIndexSerializer(choice or {"name": ""}).data)

    @extend_schema(request=ProjectIndexSerializer, responses={202: JobSerializer})
    def put(self, request: Request, project_id: int) -> Response:
        """Choose a project's link index. The job links the candidates that it already has."""
        job = services.choose(self.project(), **self.body(ProjectIndexSerializer), by=self.user)
        return Response(JobSerializer(job).data, 202)


urlpatterns = [
    path("link-indexes/", IndexList.as_view(), name="api-link-indexes"),
    path("link-indexes/<str:name>/", IndexDetail.as_view(), name="api-link-index"),
    path("link-indexes/<str:name>/link/", LinkText.as_view(), name="api-link-text"),
    path("projects/<int:project_id>/link-index/", ProjectChoice.as_view(), name="api-project-link-index"),
]
