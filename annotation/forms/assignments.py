from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.models import Member, Project, Round
from annotation.services import staffing


class StaffingForm(forms.Form):
    rounds = forms.ModelMultipleChoiceField(
        Round.objects.none(), error_messages={"required": _("Tick at least one round.")}
    )
    annotators = forms.ModelMultipleChoiceField(
        Member.objects.none(), error_messages={"required": _("Tick at least one annotator.")}
    )

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        self.fields["rounds"].queryset = Round.objects.filter(topic__project=project)  # type: ignore[attr-defined]
        self.fields["annotators"].queryset = staffing.annotators(project)  # type: ignore[attr-defined]


class AnnotatorForm(forms.Form):
    member = forms.ModelChoiceField(Member.objects.none(), error_messages={"required": _("Choose an annotator.")})

    def __init__(self, data: Any, project: Project, *, required: bool = True) -> None:
        super().__init__(data)
        self.fields["member"].queryset = project.members.all()  # type: ignore[attr-defined]
        self.fields["member"].required = required


class SeatsForm(forms.Form):
    seats = forms.IntegerField()
