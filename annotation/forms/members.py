from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from annotation.models import Project, Role


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices[::-1], initial=Role.ANNOTATOR)


class AddMembersForm(RoleForm):
    users = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label=_("Accounts"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one account.")},
    )
    field_order = ["users", "role"]

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        present = project.members.filter(active=True).values("user")
        self.offered = User.objects.filter(is_active=True).exclude(pk__in=present).order_by("username")
        self.fields["users"].queryset = self.offered  # type: ignore[attr-defined]


class InvitationForm(RoleForm):
    note = forms.CharField(label=_("Who it is for"), required=False, max_length=200)
    field_order = ["note", "role"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="invitation_%s")
