from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Endpoint
from annotation.models import Member
from annotation.services import staffing, topics
from discovery.models import Cluster, Options, Proposal
from discovery.services import listing, options, proposals, starting
from jobs.api import JobSerializer
from jobs.errors import UserError

MOST_AT_ONCE = 4000


class DiscoverySerializer(serializers.ModelSerializer[Options]):
    """Options for this run alone."""

    class Meta:
        model = Options
        fields = options.DISCOVERY


class ClusterSerializer(serializers.ModelSerializer[Cluster]):
    keywords = serializers.ListField(child=serializers.CharField())
    timeline = serializers.ListField(child=serializers.IntegerField(), help_text="Articles in 24 equal periods.")

    class Meta:
        model = Cluster
        fields = ["size", "keywords", "timeline"]


class ProposalSerializer(serializers.ModelSerializer[Proposal]):
    id = serializers.CharField(source="code")
    state = serializers.CharField(help_text="open, accepted or rejected.")
    clusters = serializers.DictField(source="sides", child=ClusterSerializer(), help_text="By language.")
    first_date = serializers.DateField(source="survey.first_date", allow_null=True)
    last_date = serializers.DateField(source="survey.last_date", allow_null=True)

    class Meta:
        model = Proposal
        fields = ["id", "state", "score", "reasons", "clusters", "first_date", "last_date", "topic", "resembles"]


class WholeProposalSerializer(ProposalSerializer):
    articles = serializers.SerializerMethodField(help_text="Ids by language, the most central first.")

    class Meta(ProposalSerializer.Meta):
        fields = [*ProposalSerializer.Meta.fields, "articles"]

    def get_articles(self, proposal: Proposal) -> dict[str, list[str]]:
        return listing.article_uids(proposal)


class ProposalFilterSerializer(serializers.Serializer):
    shelf = serializers.ChoiceField(list(listing.SHELVES), required=False)
    words = serializers.CharField(required=False, max_length=200, help_text="All must be typical of the proposal.")


class ProposalIdsSerializer(serializers.Serializer):
    proposals = serializers.ListField(child=serializers.CharField(), max_length=MOST_AT_ONCE)


class PairSerializer(serializers.Serializer):
    zh = serializers.CharField(help_text="The proposal whose Chinese cluster to take.")
    en = serializers.CharField(help_text="The proposal whose English cluster to take.")


class AcceptanceSerializer(serializers.Serializer):
    id = serializers.CharField(source="code")
    scope = serializers.CharField(max_length=topics.LONGEST_SCOPE)
    name_zh = serializers.CharField(required=False, allow_blank=True, max_length=200)
    name_en = serializers.CharField(required=False, allow_blank=True, max_length=200)


class AcceptSerializer(serializers.Serializer):
    proposals = serializers.ListField(child=AcceptanceSerializer(), max_length=MOST_AT_ONCE)
    annotators = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="User names. The rounds are shared evenly among them."
    )


class AcceptedSerializer(serializers.Serializer):
    topics = serializers.ListField(child=serializers.IntegerField())
    job = JobSerializer(help_text="Builds the first rounds.")


class Discovery(Endpoint):
    serializer_class = DiscoverySerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Propose topics. This replaces the open proposals, and never touches a topic or a label."""
        job = starting.discovery(self.project(), by=self.user, **self.body(self.serializer_class))
        return Response(JobSerializer(job).data, 202)


class ProposalList(Endpoint):
    serializer_class = ProposalFilterSerializer

    @extend_schema(
        operation_id="proposals_list", parameters=[ProposalFilterSerializer], responses=ProposalSerializer(many=True)
    )
    def get(self, request: Request, project_id: int) -> Response:
        """List proposals, best first."""
        found = listing.find(self.project(), **self.query(ProposalFilterSerializer))
        return self.get_paginated_response(ProposalSerializer(self.paginate_queryset(found), many=True).data)


class ProposalDetail(Endpoint):
    serializer_class = WholeProposalSerializer

    def get(self, request: Request, project_id: int, code: str) -> Response:
        """Read a proposal with the ids of its articles."""
        return self.reply(get_object_or_404(self.project().proposals, code=code))


class Accept(Endpoint):
    serializer_class = AcceptSerializer

    @extend_schema(responses={202: AcceptedSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make topics of proposals, all or none."""
        project, posted = self.project(), self.body(self.serializer_class)
        acceptances = [proposals.Acceptance(**one) for one in posted["proposals"]]
        made, job = proposals.accept(project, acceptances, self._annotators(posted["annotators"]), by=self.user)
        return Response(AcceptedSerializer({"topics": [topic.pk for topic in made], "job": job}).data, status=202)

    def _annotators(self, names: list[str]) -> list[Member]:
        known = {str(member): member for member in staffing.annotators(self.project())}
        if strangers := [name for name in names if name not in known]:
            raise UserError("%(name)s is not an active annotator of this project.", name=strangers[0])
        return [known[name] for name in names]


@extend_schema(responses=ProposalSerializer(many=True))
class _Change(Endpoint):
    serializer_class: type[serializers.Serializer] = ProposalIdsSerializer
    pagination_class = None

    def codes(self) -> list[str]:
        return self.body(ProposalIdsSerializer)["proposals"]

    def changed(self, found: list[Proposal]) -> Response:
        return Response(ProposalSerializer(found, many=True).data)


class Reject(_Change):
    def post(self, request: Request, project_id: int) -> Response:
        """Set proposals aside."""
        return self.changed(proposals.reject(self.project(), self.codes()))


class Restore(_Change):
    def post(self, request: Request, project_id: int) -> Response:
        """Open rejected proposals again."""
        return self.changed(proposals.restore(self.project(), self.codes()))


class Merge(_Change):
    def post(self, request: Request, project_id: int) -> Response:
        """Replace proposals by one that holds all their articles."""
        from discovery.services import regrouping

        return self.changed(regrouping.merge(self.project(), self.codes()))


class Unpair(_Change):
    def post(self, request: Request, project_id: int) -> Response:
        """Replace proposals by their clusters, each without a partner."""
        from discovery.services import regrouping

        return self.changed(regrouping.unpair(self.project(), self.codes()))


class Pair(_Change):
    serializer_class = PairSerializer

    def post(self, request: Request, project_id: int) -> Response:
        """Pair two clusters. The new pair comes first in the reply, then any cluster that lost its partner."""
        from discovery.services import regrouping

        project, posted = self.project(), self.body(self.serializer_class)
        return self.changed(regrouping.pair(project, posted["zh"], posted["en"]))
