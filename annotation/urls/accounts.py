from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.views import accounts, home, own_account

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", own_account.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", own_account.ChangePassword.as_view(), name="password"),
    path("tokens/", own_account.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", own_account.revoke_token, name="revoke_token"),
    path("accounts/", accounts.accounts_page, name="accounts"),
    path("accounts/<int:user_id>/deactivate/", accounts.set_active, {"active": False}, name="deactivate"),
    path("accounts/<int:user_id>/reactivate/", accounts.set_active, {"active": True}, name="reactivate"),
]
