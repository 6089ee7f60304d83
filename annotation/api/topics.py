"""Topics: their wording, progress, final articles and history."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from annotation.api.base import Endpoint, ListEndpoint, id_field
from annotation.models import Candidate, Event, Topic, Value
from annotation.overview import history
from annotation.overview.rounds import suggestions
from annotation.overview.topics import Progress, Stage, progress
from annotation.services import topics
from corpus.models import Language

tagged = extend_schema(tags=["topics"])


def _keywords() -> serializers.ListField:
    keyword = serializers.CharField(max_length=topics.LONGEST_KEYWORD)
    return serializers.ListField(child=keyword, max_length=topics.MOST_KEYWORDS, required=False)


class NamingSerializer(serializers.Serializer):
    name_zh = serializers.CharField(max_length=200, allow_blank=True, required=False)
    name_en = serializers.CharField(max_length=200, allow_blank=True, required=False)
    keywords_zh = _keywords()
    keywords_en = _keywords()


class TopicChangeSerializer(NamingSerializer):
    scope = serializers.CharField(max_length=topics.LONGEST_SCOPE, required=False)
    dropped = serializers.BooleanField(required=False)


class TopicSerializer(TopicChangeSerializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    project = serializers.IntegerField(source="project_id")


class NewTopicSerializer(NamingSerializer):
    scope = serializers.CharField(max_length=topics.LONGEST_SCOPE)


class RelatedArticlesSerializer(serializers.Serializer):
    """One language's articles whose final label is Y."""

    from_clusters = serializers.IntegerField()
    from_expansion = serializers.IntegerField()
    cluster_target = serializers.IntegerField()
    expansion_target = serializers.IntegerField()
    lacking = serializers.IntegerField()


class TopicProgressSerializer(serializers.Serializer):
    topic = TopicSerializer()
    stage = serializers.ChoiceField(Stage.choices)
    zh = RelatedArticlesSerializer()
    en = RelatedArticlesSerializer()
    rounds = serializers.IntegerField()
    free_seats = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="Candidates that wait for a decision.")
    unfinished = serializers.IntegerField()
    readers = serializers.ListField(child=serializers.CharField(), help_text="Who holds an open assignment.")


class FinalFilterSerializer(serializers.Serializer):
    final = serializers.ChoiceField(Value.choices, required=False)
    lang = serializers.ChoiceField(Language.choices, required=False)


class FinalLabelSerializer(serializers.ModelSerializer[Candidate]):
    uid = serializers.CharField(source="article.uid")
    title = serializers.CharField(source="article.headline")

    class Meta:
        model = Candidate
        fields = ["id", "round", "article", "uid", "lang", "title", "origin", "final"]


class HistoryFilterSerializer(serializers.Serializer):
    kind = serializers.CharField(required=False, help_text=", ".join(Event.Kind.values))
    round = id_field(required=False, help_text="The round's number within the topic.")
    article = serializers.CharField(required=False, help_text="The article's id as pages show it.")


class EventSerializer(serializers.ModelSerializer[Event]):
    kind = serializers.CharField(help_text=", ".join(Event.Kind.values))
    actor = serializers.CharField(allow_null=True)

    class Meta:
        model = Event
        fields = ["id", "at", "kind", "actor", "round", "assignment", "candidate", "value", "note", "refusal"]
        read_only_fields = fields


@tagged
class Topics(ListEndpoint):
    """List a project's topics."""

    serializer_class = TopicSerializer

    def get_queryset(self) -> QuerySet[Topic]:
        return self.project().topics.all()

    @extend_schema(request=NewTopicSerializer, responses={201: TopicSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make a topic by hand. Then give it a round."""
        return self.reply(topics.create(self.project(), **self.body(NewTopicSerializer)), 201)


@tagged
class ProjectProgress(ListEndpoint):
    """List each topic's stage and its progress toward its targets, as the dashboard does."""

    serializer_class = TopicProgressSerializer

    def get_queryset(self) -> list[Progress]:  # type: ignore[override]
        project = self.project()
        return progress(project, project.topics.all())


@tagged
class TopicDetail(Endpoint):
    serializer_class = TopicSerializer

    def get(self, request: Request, topic_id: int) -> Response:
        """Show a topic."""
        return self.reply(self.topic())

    @extend_schema(request=TopicChangeSerializer)
    def patch(self, request: Request, topic_id: int) -> Response:
        """Reword, drop or restore a topic. A round that was ever assigned keeps its scope."""
        topic = self.topic()
        topics.update(topic, **self.body(TopicChangeSerializer))
        return self.reply(topic)


@tagged
class Suggestions(ListEndpoint):
    """List the names and keywords that annotators proposed in reviewable rounds."""

    serializer_class = NamingSerializer

    def get_queryset(self) -> list[dict[str, Any]]:  # type: ignore[override]
        return suggestions(self.topic())


@tagged
@extend_schema_view(get=extend_schema(parameters=[FinalFilterSerializer]))
class FinalLabels(ListEndpoint):
    """List a topic's articles that have a final label."""

    serializer_class = FinalLabelSerializer

    def get_queryset(self) -> QuerySet[Candidate]:
        topic = self.topic()
        finals = access.final_candidates(topic.project).filter(topic=topic, **self.query(FinalFilterSerializer))
        return finals.prefetch_related("article").order_by("article")


@tagged
@extend_schema_view(get=extend_schema(parameters=[HistoryFilterSerializer]))
class History(ListEndpoint):
    """List what happened in a topic, newest first. A round's labels show once its differences are decided."""

    serializer_class = EventSerializer

    def get_queryset(self) -> QuerySet[Event]:
        return history.events(self.topic(), **self.query(HistoryFilterSerializer)).prefetch_related("actor")


urlpatterns = [
    path("projects/<int:project_id>/topics/", Topics.as_view(), name="api-topics"),
    path("projects/<int:project_id>/progress/", ProjectProgress.as_view(), name="api-progress"),
    path("topics/<int:topic_id>/", TopicDetail.as_view(), name="api-topic"),
    path("topics/<int:topic_id>/suggestions/", Suggestions.as_view(), name="api-suggestions"),
    path("topics/<int:topic_id>/articles/", FinalLabels.as_view(), name="api-final-labels"),
    path("topics/<int:topic_id>/history/", History.as_view(), name="api-history"),
]
