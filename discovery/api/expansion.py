from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Endpoint
from annotation.models import Candidate
from corpus.models import Language
from discovery.models import Options
from discovery.services import starting
from discovery.services.outlook import Outlook, Stage
from jobs.api import JobSerializer


class NextRoundSerializer(serializers.Serializer):
    method = serializers.ChoiceField(Options.Expansion.choices, required=False, help_text="By default the project's.")


class YieldSerializer(serializers.Serializer):
    read = serializers.IntegerField()
    related = serializers.IntegerField()


class RoundYieldSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    kind = serializers.CharField()
    size = serializers.IntegerField()
    reviewable = serializers.BooleanField(help_text="Until it is, its yields are zero.")
    languages = serializers.DictField(child=YieldSerializer())
    origins = serializers.DictField(child=YieldSerializer())


class StandingSerializer(serializers.Serializer):
    related = serializers.IntegerField()
    lacking = serializers.IntegerField()
    dry = serializers.BooleanField()


class OutlookSerializer(serializers.Serializer):
    stage = serializers.CharField(help_text=f"One of: {', '.join(Stage.values)}.")
    languages = serializers.DictField(child=StandingSerializer())
    rounds = RoundYieldSerializer(many=True)


class Expansion(Endpoint):
    @extend_schema(responses=OutlookSerializer)
    def get(self, request: Request, project_id: int, topic_id: int) -> Response:
        """Read each round's yield, and what the topic still lacks."""
        outlook = Outlook(get_object_or_404(self.project().topics, pk=topic_id))
        rounds = [
            vars(round)
            | {
                "languages": {lang: outlook.yield_of(round=round.pk, lang=lang) for lang in Language.values},
                "origins": {name: outlook.yield_of(round=round.pk, origin=name) for name in Candidate.Origin.values},
            }
            for round in outlook.rounds
        ]
        languages = {lang: outlook.standing(lang) for lang in Language.values}
        return Response(OutlookSerializer({"stage": outlook.stage, "languages": languages, "rounds": rounds}).data)

    @extend_schema(request=NextRoundSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int, topic_id: int) -> Response:
        """Build one more round, whatever the target and the yield say."""
        topic = get_object_or_404(self.project().topics, pk=topic_id)
        job = starting.next_round(topic, by=self.user, **self.body(NextRoundSerializer))
        return Response(JobSerializer(job).data, 202)
