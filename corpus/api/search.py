from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation import access
from corpus.models import Language
from corpus.search import searching
from corpus.selection import Selection


class SearchQuerySerializer(serializers.Serializer[None]):
    q = serializers.CharField(help_text='Words, "phrases", AND, OR, NOT and parentheses.')
    lang = serializers.ChoiceField(Language.choices, required=False)
    date_from = serializers.DateField(required=False)
    date_to = serializers.DateField(required=False)
    source = serializers.ListField(child=serializers.CharField(), required=False)  # type: ignore[assignment]
    type = serializers.ListField(child=serializers.CharField(), required=False)
    translate = serializers.BooleanField(default=False)
    limit = serializers.IntegerField(min_value=0, max_value=1000, default=20)
    offset = serializers.IntegerField(min_value=0, default=0)


class SnippetPieceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    marked = serializers.BooleanField()


class HitSerializer(serializers.Serializer[searching.Hit]):
    id = serializers.IntegerField(source="article.pk")
    uid = serializers.CharField(source="article.uid")
    lang = serializers.CharField(source="article.lang")
    title = serializers.CharField(source="article.title")
    date = serializers.DateField(source="article.date", allow_null=True)
    source = serializers.CharField(source="article.source")  # type: ignore[assignment]
    type = serializers.CharField(source="article.type")
    copy_of = serializers.IntegerField(source="article.copy_of", allow_null=True)
    score = serializers.FloatField()
    snippet = SnippetPieceSerializer(many=True)


class SearchResultsSerializer(serializers.Serializer[searching.Results]):
    total = serializers.IntegerField()
    translations = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    hits = HitSerializer(many=True)


described = extend_schema(parameters=[SearchQuerySerializer], responses=SearchResultsSerializer)


class Search(APIView):
    @described
    def get(self, request: Request) -> Response:
        """Search all articles, as an admin."""
        access.require_admin(request.user)
        return _answer(request, Selection())


class ProjectSearch(APIView):
    @described
    def get(self, request: Request, project_id: int) -> Response:
        """Search a project's selection, as its supervisor."""
        return _answer(request, access.supervised_project(request.user, project_id).selection)


def _answer(request: Request, selection: Selection) -> Response:
    given = SearchQuerySerializer(data=request.query_params)
    given.is_valid(raise_exception=True)
    data = dict(given.validated_data)
    dates = data.pop("date_from", None), data.pop("date_to", None)
    narrowed = selection.narrowed(*dates, data.pop("source", ()), data.pop("type", ()))
    return Response(SearchResultsSerializer(searching.search(data.pop("q"), narrowed, **data)).data)
