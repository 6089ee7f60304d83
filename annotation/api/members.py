"""A project's members, their workloads, and invitations."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.accounts import CredentialsSerializer, IssuedTokenSerializer, OpenEndpoint, issued
from annotation.api.base import Endpoint, ListEndpoint
from annotation.models import Invitation, Member, Role
from annotation.overview import people
from annotation.services import accounts, invitations, members

tagged = extend_schema(tags=["members"])


class MemberSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user.username", max_length=150)
    role = serializers.ChoiceField(Role.choices)
    active = serializers.BooleanField(read_only=True)


class RemovalSerializer(serializers.Serializer):
    hand_over = serializers.BooleanField(default=False, help_text="Share their open rounds among the other annotators.")


class WorkloadSerializer(serializers.Serializer):
    member = MemberSerializer()
    open_rounds = serializers.IntegerField()
    submitted_rounds = serializers.IntegerField()
    unread = serializers.IntegerField()
    last_week = serializers.IntegerField(help_text="Labels given in the last seven days.")
    last_label_at = serializers.DateTimeField(allow_null=True)
    per_hour = serializers.IntegerField(allow_null=True, help_text="The pace of the latest labels, breaks left out.")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    class Meta:
        model = Invitation
        fields = ["id", "role", "note", "expires_at"]
        read_only_fields = ["expires_at"]


class IssuedInvitationSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    link = serializers.CharField(help_text="For a person to open. Shown only this once.")
    secret = serializers.CharField(help_text="For a script to send to /api/join/.")


class JoinSerializer(CredentialsSerializer):
    secret = serializers.CharField()


@tagged
class Members(ListEndpoint):
    """List a project's present and former members."""

    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.project().members.select_related("user").order_by("pk")

    @extend_schema(responses={201: MemberSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Add an existing account, take a former member back, or change a member's role."""
        project, given = self.project(), self.body(MemberSerializer)
        user = accounts.named(given["user"]["username"])
        return self.reply(members.add(project, user, given["role"], by=self.user), 201)


@tagged
class MemberDetail(Endpoint):
    serializer_class = MemberSerializer

    @extend_schema(parameters=[RemovalSerializer])
    def delete(self, request: Request, project_id: int, member_id: int) -> Response:
        """Remove a member. Their submitted work stands, and their open assignments are withdrawn."""
        member = get_object_or_404(self.project().members, pk=member_id)
        members.remove(member, by=self.user, **self.query(RemovalSerializer))
        return Response(status=204)


@tagged
class Workloads(ListEndpoint):
    """List each annotator's load and pace."""

    serializer_class = WorkloadSerializer

    def get_queryset(self) -> list[people.Workload]:  # type: ignore[override]
        return people.workloads(self.project())


@tagged
class Invitations(ListEndpoint):
    """List the invitations that are neither used nor expired."""

    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.pending().filter(project=self.project())

    @extend_schema(responses={201: IssuedInvitationSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make a link that works once, within seven days."""
        invitation, secret = invitations.invite(self.project(), **self.body(InvitationSerializer), by=self.user)
        link = request.build_absolute_uri(reverse("annotation:join", args=[secret]))
        return Response({"id": invitation.pk, "link": link, "secret": secret}, 201)


@tagged
class InvitationDetail(Endpoint):
    serializer_class = InvitationSerializer

    def delete(self, request: Request, project_id: int, invitation_id: int) -> Response:
        """Revoke an invitation."""
        get_object_or_404(invitations.pending(), project=self.project(), pk=invitation_id).delete()
        return Response(status=204)


@tagged
class Join(OpenEndpoint):
    @extend_schema(request=JoinSerializer, responses={201: IssuedTokenSerializer})
    def post(self, request: Request) -> Response:
        """Use an invitation: make a new account, join the project and get a token."""
        given = self.body(JoinSerializer)
        if not (invitation := invitations.find(given["secret"])):
            raise Http404
        return issued(invitations.accept(invitation, given["username"], given["password"]).user, given["name"])


urlpatterns = [
    path("projects/<int:project_id>/members/", Members.as_view(), name="api-members"),
    path("projects/<int:project_id>/members/<int:member_id>/", MemberDetail.as_view(), name="api-member"),
    path("projects/<int:project_id>/workloads/", Workloads.as_view(), name="api-workloads"),
    path("projects/<int:project_id>/invitations/", Invitations.as_view(), name="api-invitations"),
    path(
        "projects/<int:project_id>/invitations/<int:invitation_id>/", InvitationDetail.as_view(), name="api-invitation"
    ),
    path("join/", Join.as_view(), name="api-join"),
]
