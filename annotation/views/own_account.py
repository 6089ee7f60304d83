"""Signing in, and a user's own password and tokens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation import access
from annotation.forms.accounts import TokenForm
from annotation.services import accounts
from annotation.views.pages import SignedIn, form_page, posted, render_form
from annotation.workbench import progress


class SignIn(LoginView):
    template_name = "annotation/accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, site_is_new=not User.objects.exists())

    def get_success_url(self) -> str:
        """Unless a page was asked for, lead someone who only annotates back to where they left off."""
        user, url = self.request.user, super().get_success_url()
        if url != reverse("annotation:home") or access.supervised_projects(user).exists():
            return url
        assignment = progress.left_off(user, access.own_assignments(user))
        return reverse("annotation:workbench_round", args=[assignment.pk]) if assignment else url


class ChangePassword(SuccessMessageMixin, PasswordChangeView):
    template_name = "annotation/accounts/password.html"
    success_url = reverse_lazy("annotation:password")
    success_message = gettext_lazy("Your password is changed.")


@form_page
def tokens(request: SignedIn) -> HttpResponse:
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        secret = accounts.issue_token(request.user, form.cleaned_data["name"])[1]
        form = TokenForm()
    own = request.user.api_tokens.order_by("-pk")
    return render_form(request, "annotation/accounts/tokens.html", form, tokens=own, secret=secret)


@require_POST
def revoke_token(request: SignedIn, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("annotation:tokens")
