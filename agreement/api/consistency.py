"""A supervisor's differences and decisions."""

from collections.abc import Sequence
from typing import cast

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agreement import conflicts
from annotation import access
from annotation.api import writes
from annotation.api.base import LARGEST_ID, Endpoint
from annotation.api.writes import JudgingEndpoint
from annotation.services import decisions
from annotation.services.labelling import Answer, State
from annotation.workbench import reading
from corpus.models import Language

TAGS = ["consistency"]


class ConflictFilterSerializer(serializers.Serializer):
    show = serializers.ChoiceField(conflicts.Show.values, default=conflicts.Show.WAITING.value)
    topic = serializers.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    lang = serializers.ChoiceField(Language.values, required=False)
    pair = serializers.RegexField("^[YNUI]{2}$", required=False, help_text="Two labels in any order, such as YN.")


class OpinionSerializer(serializers.Serializer):
    letter = serializers.CharField(help_text="Stands for an annotator within one round.")
    value = serializers.CharField()
    note = serializers.CharField(allow_blank=True)


class DecisionStateSerializer(writes.StateSerializer):
    stale = serializers.CharField(allow_blank=True, help_text="The value decided before the labels changed, if any.")
    by = serializers.CharField(allow_blank=True)


class ConflictSerializer(writes.RowSerializer):
    round = serializers.IntegerField()
    votes = serializers.CharField(help_text="The labels in alphabetical order.")
    unanimous = serializers.CharField(allow_blank=True, help_text="The final label unless a decision overrules it.")
    labels = OpinionSerializer(many=True)
    decision = DecisionStateSerializer(allow_null=True)


class DecisionWriteSerializer(writes.WriteSerializer):
    value = serializers.ChoiceField(decisions.VALUES, allow_blank=True, help_text="Empty takes the decision back.")
    seen = serializers.CharField(
        max_length=20, allow_blank=True, required=False, help_text="Refuse the write unless `votes` is still this."
    )


class DecisionWritesSerializer(serializers.Serializer):
    writes = DecisionWriteSerializer(many=True, max_length=writes.MOST_WRITES)  # type: ignore[call-arg]


class SinceSerializer(serializers.Serializer):
    since = serializers.DateTimeField()


class RecentDecisionsSerializer(serializers.Serializer):
    states = DecisionStateSerializer(many=True)
    refusals = writes.RefusalSerializer(many=True)


class Conflicts(Endpoint):
    @extend_schema(
        tags=TAGS,
        summary="List differences, worst first",
        parameters=[ConflictFilterSerializer],
        responses=ConflictSerializer(many=True),
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = self.project()
        found = conflicts.Listing(project, **self.query(ConflictFilterSerializer))
        pks = list(self.paginate_queryset(cast(Sequence[int], found)) or [])
        states = conflicts.states_of(project, pks)
        rows, _ = conflicts.describe(project, pks)
        return self.get_paginated_response([row | {"decision": states.get(row["id"])} for row in rows])


class Texts(JudgingEndpoint):
    @extend_schema(
        tags=TAGS,
        summary="Read candidates under review",
        parameters=[writes.WantedTextsSerializer],
        responses=writes.CandidateTextsSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        candidates = access.reviewable_candidates(self.project())
        return Response({"texts": reading.texts(candidates.filter(pk__in=self.wanted_texts()))})


class Decisions(JudgingEndpoint):
    @extend_schema(
        tags=TAGS,
        summary="List recent decisions and your refused ones",
        parameters=[SinceSerializer],
        responses=RecentDecisionsSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = self.project()
        recent = access.reviewable_decisions(project).filter(saved_at__gte=self.query(SinceSerializer)["since"])
        return Response(
            {"states": list(conflicts.states(recent).values()), "refusals": conflicts.refusals(project, request.user)}
        )

    @extend_schema(
        tags=TAGS, summary="Save decisions", request=DecisionWritesSerializer, responses=writes.AnswersSerializer
    )
    def post(self, request: Request, project_id: int) -> Response:
        """Writes apply in order. One is refused if `replaces` is not the stored version. `note` is the reason."""
        project = self.project()
        batch = self.writes(DecisionWritesSerializer)
        refusals = decisions.save(project, batch, by=self.user)
        states = conflicts.states_of(project, {write.candidate for write in batch})
        return self.answer(
            batch,
            [
                Answer(refusal, cast(State | None, states.get(write.candidate)))
                for write, refusal in zip(batch, refusals, strict=True)
            ],
        )


urlpatterns = [
    path("projects/<int:project_id>/conflicts/", Conflicts.as_view(), name="conflicts"),
    path("projects/<int:project_id>/conflicts/texts/", Texts.as_view(), name="conflict-texts"),
    path("projects/<int:project_id>/decisions/", Decisions.as_view(), name="decisions"),
]
