from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _


def _new_password(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class AccountForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=150, widget=forms.TextInput({"autocomplete": "off"}))
    password = _new_password(_("Password"), required=False, help_text=_("Leave it empty to have one generated."))
    admin = forms.BooleanField(
        label=_("Admin"), required=False, help_text=_("Admins import articles, manage accounts and oversee projects.")
    )


class ResetForm(forms.Form):
    reset = forms.ModelChoiceField(User.objects.all())


class JoinForm(forms.Form):
    username = forms.CharField(
        label=_("Choose a username"), max_length=150, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = _new_password(_("Choose a password"), help_text=_("At least 8 characters."))
    again = _new_password(_("The password again"))

    def clean_again(self) -> str:
        if self.cleaned_data["again"] != self.cleaned_data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))
        return self.cleaned_data["again"]


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, help_text=_("What will use it, so that you can tell later.")
    )
