"""Accounts and tokens."""

from django.contrib.auth import authenticate, update_session_auth_hash
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from annotation.api.base import Endpoint, ListEndpoint
from annotation.models import ApiToken
from annotation.services import accounts
from jobs.errors import UserError

tagged = extend_schema(tags=["accounts"])


class AccountSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()
    admin = serializers.BooleanField(source="is_superuser")
    active = serializers.BooleanField(source="is_active")


class NewAccountSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(trim_whitespace=False)
    admin = serializers.BooleanField(default=False)


class AccountStateSerializer(serializers.Serializer):
    active = serializers.BooleanField()


class PasswordSerializer(serializers.Serializer):
    password = serializers.CharField()


class PasswordChangeSerializer(serializers.Serializer):
    old = serializers.CharField(trim_whitespace=False)
    new = serializers.CharField(trim_whitespace=False)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at", "last_used_at"]
        read_only_fields = ["last_used_at"]


class IssuedTokenSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    token = serializers.CharField(help_text="Shown only this once.")


class CredentialsSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(trim_whitespace=False)
    name = serializers.CharField(max_length=100, default="API sign-in", help_text="What to call the token.")


def issued(user: User, name: str) -> Response:
    token, secret = accounts.issue_token(user, name)
    return Response({"id": token.pk, "token": secret}, 201)


class OpenEndpoint(Endpoint):
    authentication_classes = []
    permission_classes = [AllowAny]
    serializer_class = IssuedTokenSerializer


@tagged
class SignIn(OpenEndpoint):
    @extend_schema(request=CredentialsSerializer, responses={201: IssuedTokenSerializer})
    def post(self, request: Request) -> Response:
        """Get a token for a username and a password. Failures count toward the sign-in page's limit."""
        given = self.body(CredentialsSerializer)
        user = authenticate(request._request, username=given["username"], password=given["password"])
        if not user:
            raise UserError("The username or the password is wrong.")
        return issued(user, given["name"])


@tagged
class Me(Endpoint):
    serializer_class = AccountSerializer

    def get(self, request: Request) -> Response:
        """Show your own account."""
        return self.reply(self.user)


@tagged
class ChangePassword(Endpoint):
    serializer_class = PasswordChangeSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request) -> Response:
        """Change your own password. Your other sessions end, and your tokens go on working."""
        accounts.change_password(self.user, **self.body(PasswordChangeSerializer))
        if not request.auth:  # Signed in by a session, not a token.
            update_session_auth_hash(request._request, self.user)
        return Response(status=204)


@tagged
class Tokens(ListEndpoint):
    """List your tokens."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return self.user.api_tokens.order_by("pk")

    @extend_schema(responses={201: IssuedTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make another token."""
        return issued(self.user, self.body(TokenSerializer)["name"])


@tagged
class Token(Endpoint):
    serializer_class = TokenSerializer

    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke one of your tokens."""
        get_object_or_404(self.user.api_tokens, pk=token_id).delete()
        return Response(status=204)


class AdminEndpoint(Endpoint):
    serializer_class = AccountSerializer

    def get_queryset(self) -> QuerySet[User]:
        access.require_admin(self.user)
        return User.objects.order_by("username")

    def account(self) -> User:
        return get_object_or_404(self.get_queryset(), pk=self.kwargs["user_id"])


@tagged
class Accounts(AdminEndpoint, ListEndpoint):
    """List all accounts. For admins."""

    @extend_schema(request=NewAccountSerializer, responses={201: AccountSerializer})
    def post(self, request: Request) -> Response:
        """Add an account. For admins who do not annotate."""
        access.require_admin(self.user)
        return self.reply(accounts.add(**self.body(NewAccountSerializer), by=self.user), 201)


@tagged
class Account(AdminEndpoint):
    @extend_schema(request=AccountStateSerializer)
    def patch(self, request: Request, user_id: int) -> Response:
        """Deactivate or reactivate an account. For admins."""
        account = self.account()
        accounts.set_active(account, self.body(AccountStateSerializer)["active"], by=self.user)
        return self.reply(account)


@tagged
class ResetPassword(AdminEndpoint):
    @extend_schema(request=None, responses=PasswordSerializer)
    def post(self, request: Request, user_id: int) -> Response:
        """Give an account a generated password, and end its sessions and tokens. For admins who do not annotate."""
        password = accounts.new_password()
        accounts.reset_password(self.account(), password, by=self.user)
        return Response({"password": password})


urlpatterns = [
    path("sign-in/", SignIn.as_view(), name="api-sign-in"),
    path("me/", Me.as_view(), name="api-me"),
    path("me/password/", ChangePassword.as_view(), name="api-change-password"),
    path("tokens/", Tokens.as_view(), name="api-tokens"),
    path("tokens/<int:token_id>/", Token.as_view(), name="api-token"),
    path("accounts/", Accounts.as_view(), name="api-accounts"),
    path("accounts/<int:user_id>/", Account.as_view(), name="api-account"),
    path("accounts/<int:user_id>/reset-password/", ResetPassword.as_view(), name="api-reset-password"),
]
