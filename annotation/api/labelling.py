"""An annotator's own rounds: read them, label them, submit them."""

import re
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from annotation.api import writes
from annotation.api.writes import JudgingEndpoint
from annotation.forms.fields import KeywordsField
from annotation.models import Assignment
from annotation.services import labelling
from annotation.workbench import progress, reading

TAGS = ["labelling"]
SEARCH_WORD = re.compile(r'["“]([^"”]+)["”]|(\S+)')


class OwnAssignmentSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    state = serializers.CharField()
    project = serializers.IntegerField(source="round.topic.project_id")
    topic = serializers.IntegerField(source="round.topic_id")
    name_zh = serializers.CharField(source="round.topic.name_zh", allow_blank=True)
    name_en = serializers.CharField(source="round.topic.name_en", allow_blank=True)
    keywords = serializers.ListField(source="round.topic.keywords", child=serializers.CharField())
    round_number = serializers.IntegerField(source="round.number")
    scope = serializers.CharField(source="round.scope")
    size = serializers.IntegerField(source="round.size")
    read = serializers.IntegerField()


class OwnCandidatesSerializer(serializers.Serializer):
    candidates = writes.RowSerializer(many=True)


class OwnLabelsSerializer(serializers.Serializer):
    frozen = serializers.BooleanField()
    states = writes.StateSerializer(many=True)
    refusals = writes.RefusalSerializer(many=True)


class RoundSearchSerializer(serializers.Serializer):
    q = serializers.CharField(max_length=200, help_text="Words that must all occur. Quotation marks make a phrase.")


class RoundHitsSerializer(serializers.Serializer):
    hits = serializers.DictField(child=writes.MarksSerializer(), help_text="By candidate.")


class KeywordListField(serializers.ListField):
    """An item may hold several keywords with commas between, as a person types them."""

    child = serializers.CharField(allow_blank=True)

    def to_internal_value(self, data: Any) -> list[str]:
        return KeywordsField(required=False).clean(",".join(super().to_internal_value(data)))


class SubmissionSerializer(serializers.Serializer):
    leave_unread = serializers.BooleanField(default=False, help_text="Submit even if some candidates have no label.")
    name_zh = serializers.CharField(max_length=200, allow_blank=True, default="")
    name_en = serializers.CharField(max_length=200, allow_blank=True, default="")
    keywords_zh = KeywordListField(default=list)
    keywords_en = KeywordListField(default=list)


class GlossQuerySerializer(serializers.Serializer):
    text = serializers.CharField(max_length=200, trim_whitespace=False)


class ReadingSerializer(serializers.Serializer):
    pinyin = serializers.CharField(allow_blank=True)
    glosses = serializers.ListField(child=serializers.CharField())


class GlossedWordSerializer(serializers.Serializer):
    word = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    readings = ReadingSerializer(many=True)


class GlossesSerializer(serializers.Serializer):
    words = GlossedWordSerializer(many=True)


class OwnAssignmentEndpoint(JudgingEndpoint):
    def assignment(self) -> Assignment:
        return get_object_or_404(access.own_assignments(self.user), pk=self.kwargs["assignment_id"])


@extend_schema(tags=TAGS, summary="List your assignments")
class OwnAssignments(ListAPIView):
    serializer_class = OwnAssignmentSerializer

    def get_queryset(self) -> QuerySet[Assignment]:
        own = access.own_assignments(self.request.user).select_related("round__topic").order_by("pk")
        return progress.with_read_counts(self.request.user, own)


class Candidates(OwnAssignmentEndpoint):
    @extend_schema(tags=TAGS, summary="List an assignment's candidates, in order", responses=OwnCandidatesSerializer)
    def get(self, request: Request, assignment_id: int) -> Response:
        assignment = self.assignment()
        return Response({"candidates": reading.rows(access.own_candidates(assignment), [assignment.round.topic])})


class Texts(OwnAssignmentEndpoint):
    @extend_schema(
        tags=TAGS,
        summary="Read candidates",
        parameters=[writes.WantedTextsSerializer],
        responses=writes.CandidateTextsSerializer,
    )
    def get(self, request: Request, assignment_id: int) -> Response:
        candidates = access.own_candidates(self.assignment())
        return Response({"texts": reading.texts(candidates.filter(pk__in=self.wanted_texts()))})


class Search(OwnAssignmentEndpoint):
    @extend_schema(
        tags=TAGS,
        summary="Search an assignment's candidates",
        parameters=[RoundSearchSerializer],
        responses=RoundHitsSerializer,
    )
    def get(self, request: Request, assignment_id: int) -> Response:
        candidates = access.own_candidates(self.assignment())
        query = self.query(RoundSearchSerializer)["q"]
        return Response(
            {"hits": reading.search(candidates, [phrase or word for phrase, word in SEARCH_WORD.findall(query)])}
        )


class Labels(OwnAssignmentEndpoint):
    @extend_schema(tags=TAGS, summary="List your labels and refused writes", responses=OwnLabelsSerializer)
    def get(self, request: Request, assignment_id: int) -> Response:
        return Response(progress.labels(request.user, self.assignment()))


class Writes(JudgingEndpoint):
    @extend_schema(
        tags=TAGS, summary="Save labels", request=writes.LabelWritesSerializer, responses=writes.AnswersSerializer
    )
    def post(self, request: Request) -> Response:
        """Writes apply in order. One is refused if its round is closed or `replaces` is not the stored version."""
        batch = self.writes(writes.LabelWritesSerializer)
        return self.answer(batch, labelling.receive(self.user, batch))


class Submit(OwnAssignmentEndpoint):
    @extend_schema(
        tags=TAGS, summary="Submit an assignment", request=SubmissionSerializer, responses=OwnLabelsSerializer
    )
    def post(self, request: Request, assignment_id: int) -> Response:
        """Freeze your labels, and propose a name and keywords for the topic if you wish."""
        assignment = self.assignment()
        suggestion = self.body(SubmissionSerializer)
        leave_unread = suggestion.pop("leave_unread")
        labelling.submit(assignment, suggestion if any(suggestion.values()) else {}, leave_unread=leave_unread)
        return Response(progress.labels(request.user, assignment))


class Glosses(JudgingEndpoint):
    @extend_schema(
        tags=TAGS, summary="Explain Chinese words", parameters=[GlossQuerySerializer], responses=GlossesSerializer
    )
    def get(self, request: Request) -> Response:
        from annotation.workbench.glosses import glossed_words

        return Response({"words": glossed_words(self.query(GlossQuerySerializer)["text"])})


urlpatterns = [
    path("my/labels/", Writes.as_view(), name="my-writes"),
    path("my/assignments/", OwnAssignments.as_view(), name="my-assignments"),
    path("my/assignments/<int:assignment_id>/candidates/", Candidates.as_view(), name="my-candidates"),
    path("my/assignments/<int:assignment_id>/texts/", Texts.as_view(), name="my-texts"),
    path("my/assignments/<int:assignment_id>/search/", Search.as_view(), name="my-search"),
    path("my/assignments/<int:assignment_id>/labels/", Labels.as_view(), name="my-labels"),
    path("my/assignments/<int:assignment_id>/submit/", Submit.as_view(), name="my-submit"),
    path("glosses/", Glosses.as_view(), name="glosses"),
]
