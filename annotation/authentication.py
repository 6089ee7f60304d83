from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from annotation.models import ApiToken
from annotation.services import accounts


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        if token := accounts.use_token(key):
            return token.user, token
        raise exceptions.AuthenticationFailed(_("This token is unknown or was revoked."))
