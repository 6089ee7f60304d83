"""Rounds and their assignments, as supervisors manage them."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from annotation.api.base import Endpoint, ListEndpoint, id_field, ids_field, named_in_body
from annotation.models import Assignment, Round
from annotation.overview.rounds import RoundRow, row_of, rows
from annotation.services import assignments, picking, rounds, staffing
from jobs.api import JobSerializer

tagged = extend_schema(tags=["rounds"])


class AssignmentSerializer(serializers.Serializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null in a preview.")
    round = serializers.IntegerField(source="round_id")
    member = serializers.IntegerField(source="member_id")
    username = serializers.CharField(source="member.user.username")
    state = serializers.CharField(help_text=", ".join(Assignment.State.values))


class SeatSerializer(serializers.Serializer):
    assignment = AssignmentSerializer()
    read = serializers.IntegerField()


class RoundSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="round.pk")
    number = serializers.IntegerField(source="round.number")
    kind = serializers.CharField(source="round.kind", help_text=", ".join(Round.Kind.values))
    scope = serializers.CharField(source="round.scope")
    size = serializers.IntegerField(source="round.size")
    seats = serializers.IntegerField(source="round.seats")
    reviewable = serializers.BooleanField(source="round.reviewable")
    annotators = SeatSerializer(source="seats", many=True)
    outcome = serializers.DictField(
        child=serializers.IntegerField(), help_text="Candidates by status, and related ones under `zh` and `en`."
    )


class NewRoundSerializer(serializers.Serializer):
    articles = ids_field(
        rounds.LARGEST, required=False, help_text="Without these, the topic's keywords find the round."
    )
    size = serializers.IntegerField(min_value=1, max_value=rounds.LARGEST, required=False)
    pilot = serializers.BooleanField(default=False, help_text="Take weaker hits too, to try the scope.")


class SeatCountSerializer(serializers.Serializer):
    seats = serializers.IntegerField(min_value=1, max_value=assignments.MOST_SEATS)


class SeatingSerializer(serializers.Serializer):
    member = id_field()


class WithdrawalSerializer(serializers.Serializer):
    replacement = id_field(required=False, help_text="The member who gets a fresh assignment.")


class StaffingSerializer(serializers.Serializer):
    rounds = ids_field(required=False, help_text="By default, every round that has a free seat.")
    members = ids_field(required=False, help_text="By default, every annotator.")
    preview = serializers.BooleanField(default=False, help_text="Return the plan and change nothing.")


class StaffedSerializer(serializers.Serializer):
    assignments = AssignmentSerializer(many=True)


@tagged
class Rounds(ListEndpoint):
    """List a topic's rounds."""

    serializer_class = RoundSerializer

    def get_queryset(self) -> list[RoundRow]:  # type: ignore[override]
        topic = self.topic()
        return rows(topic, topic.rounds.all())

    @extend_schema(request=NewRoundSerializer, responses={202: JobSerializer})
    def post(self, request: Request, topic_id: int) -> Response:
        """Start building a round. The job's result holds the round's id."""
        topic, given = self.topic(), self.body(NewRoundSerializer)
        if "articles" in given:
            job = picking.from_articles(topic, given["articles"], by=self.user)
        else:
            size = given.get("size", picking.PILOT_SIZE if given["pilot"] else picking.USUAL_SIZE)
            job = picking.from_keywords(topic, size, pilot=given["pilot"], by=self.user)
        return Response(JobSerializer(job).data, 202)


class RoundEndpoint(Endpoint):
    """Each of these answers with the round as it then stands."""

    serializer_class = RoundSerializer

    def round(self) -> Round:
        return get_object_or_404(access.supervised_rounds(self.user), pk=self.kwargs["round_id"])

    def assignment(self) -> Assignment:
        return get_object_or_404(access.supervised_assignments(self.user), pk=self.kwargs["assignment_id"])


@tagged
class RoundDetail(RoundEndpoint):
    def get(self, request: Request, round_id: int) -> Response:
        """Show a round."""
        return self.reply(row_of(self.round()))

    @extend_schema(request=SeatCountSerializer)
    def patch(self, request: Request, round_id: int) -> Response:
        """Change how many annotators the round needs."""
        round = self.round()
        assignments.set_seats(round, self.body(SeatCountSerializer)["seats"], by=self.user)
        return self.reply(row_of(round))


@tagged
class AssignOne(RoundEndpoint):
    @extend_schema(request=SeatingSerializer)
    def post(self, request: Request, round_id: int) -> Response:
        """Give a free seat to an annotator."""
        round = self.round()
        [member] = named_in_body(round.topic.project.members.all(), [self.body(SeatingSerializer)["member"]])
        assignments.assign(round, member, by=self.user)
        return self.reply(row_of(round))


@tagged
class Reopen(RoundEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, assignment_id: int) -> Response:
        """Let an annotator change a submitted assignment."""
        assignment = self.assignment()
        assignments.reopen(assignment, by=self.user)
        return self.reply(row_of(assignment.round))


@tagged
class Withdraw(RoundEndpoint):
    @extend_schema(request=WithdrawalSerializer)
    def post(self, request: Request, assignment_id: int) -> Response:
        """Take a round from an annotator. Their labels stay in the history and count nowhere."""
        assignment, given = self.assignment(), self.body(WithdrawalSerializer)
        replacement = named_in_body(assignment.member.project.members.all(), list(given.values())).first()
        assignments.withdraw(assignment, by=self.user, replacement=replacement)
        return self.reply(row_of(assignment.round))


@tagged
class AssignMany(Endpoint):
    serializer_class = StaffedSerializer

    @extend_schema(request=StaffingSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        """Fill the free seats of many rounds, with loads and pairings balanced."""
        project, given = self.project(), self.body(StaffingSerializer)
        chosen: dict[str, Any] = {}
        if "rounds" in given:
            chosen["rounds"] = named_in_body(Round.objects.filter(topic__project=project), given["rounds"])
        if "members" in given:
            chosen["among"] = named_in_body(staffing.annotators(project), given["members"])
        made = staffing.plan(project, **chosen) if given["preview"] else staffing.fill(project, **chosen, by=self.user)
        return self.reply({"assignments": made})


urlpatterns = [
    path("topics/<int:topic_id>/rounds/", Rounds.as_view(), name="api-rounds"),
    path("rounds/<int:round_id>/", RoundDetail.as_view(), name="api-round"),
    path("rounds/<int:round_id>/assign/", AssignOne.as_view(), name="api-assign-one"),
    path("assignments/<int:assignment_id>/reopen/", Reopen.as_view(), name="api-reopen"),
    path("assignments/<int:assignment_id>/withdraw/", Withdraw.as_view(), name="api-withdraw"),
    path("projects/<int:project_id>/assign/", AssignMany.as_view(), name="api-assign"),
]
