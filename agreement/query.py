from django import forms
from django.http import Http404, QueryDict

from agreement.report import Report
from agreement.stats.figures import BREAKDOWNS, SUBSETS
from annotation.models import Project


class ReportQuery(forms.Form):
    """What the address of the report, of a download or of the API may ask for."""

    by = forms.MultipleChoiceField(choices=list(BREAKDOWNS.items()), required=False)
    subset = forms.ChoiceField(choices=list(SUBSETS.items()), required=False)

    def __init__(self, project: Project, query: QueryDict) -> None:
        super().__init__(query)
        self.project = project
        self.fields["topic"] = forms.ModelChoiceField(project.topics.filter(dropped=False), required=False)
        if not self.is_valid():
            raise Http404

    def report(self) -> Report:
        topic = self.cleaned_data["topic"]
        return Report(self.project, [topic.pk] if topic else None)

    @property
    def breakdowns(self) -> list[str]:
        return [by for by in BREAKDOWNS if by in self.cleaned_data["by"]] or list(BREAKDOWNS)

    @property
    def subsets(self) -> list[str]:
        return [self.cleaned_data["subset"]] if self.cleaned_data["subset"] else list(SUBSETS)
