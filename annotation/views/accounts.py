"""The admin's list of accounts."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import access
from annotation.forms.accounts import AccountForm, ResetForm
from annotation.services import accounts
from annotation.views.pages import SignedIn, cleaned, form_page, posted, refusal_on, render_form


@form_page
def accounts_page(request: SignedIn) -> HttpResponse:
    access.require_admin(request.user)
    if "reset" in request.POST:
        return _reset_password(request, cleaned(ResetForm(request.POST))["reset"])
    form = AccountForm(posted(request))
    if form.is_valid():
        chosen = form.cleaned_data["password"]
        password = chosen or accounts.new_password()
        with refusal_on(form):
            user = accounts.add(
                form.cleaned_data["username"], password, admin=form.cleaned_data["admin"], by=request.user
            )
            messages.success(request, _("The account %(name)s is added.") % {"name": user})
            return redirect("annotation:accounts") if chosen else _page(request, AccountForm(), user, password)
    return _page(request, form)


@require_POST
def set_active(request: SignedIn, user_id: int, active: bool) -> HttpResponse:
    access.require_admin(request.user)
    user = get_object_or_404(User, pk=user_id)
    accounts.set_active(user, active, by=request.user)
    done = _("%(name)s can sign in again.") if active else _("%(name)s can no longer sign in.")
    messages.success(request, done % {"name": user})
    return redirect("annotation:accounts")


def _reset_password(request: SignedIn, user: User) -> HttpResponse:
    password = accounts.new_password()
    accounts.reset_password(user, password, by=request.user)
    return _page(request, AccountForm(), user, password)


def _page(request: SignedIn, form: AccountForm, owner: User | None = None, password: str = "") -> HttpResponse:
    # A generated password goes into this reply alone: a flashed message would put it in a cookie.
    everyone = User.objects.order_by("-is_active", "username")
    template = "annotation/accounts/list.html"
    context = {"accounts": everyone, "may_give_passwords": access.may_give_passwords(request.user)}
    return render_form(request, template, form, owner=owner, password=password, **context)
