from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.distances import TABLE_3
from annotation.forms.fields import DistanceField
from annotation.models import Project
from annotation.overview import selections
from annotation.services import assignments, projects
from corpus.models import Batch
from corpus.selection import Selection


def _date(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class SelectionForm(forms.Form):
    batches = forms.ModelMultipleChoiceField(
        Batch.objects.filter(ready=True), label=_("Batches"), widget=forms.CheckboxSelectMultiple
    )
    date_from = _date(_("First date"))
    date_to = _date(_("Last date"))
    sources = forms.MultipleChoiceField(
        label=_("Sources"), required=False, widget=forms.CheckboxSelectMultiple, help_text=_("Tick none to take all.")
    )
    types = forms.MultipleChoiceField(
        label=_("Types"), required=False, widget=forms.CheckboxSelectMultiple, help_text=_("Tick none to take all.")
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"batches": Batch.objects.filter(ready=True)})
        for facet in ("sources", "types"):
            choices = [(name, name or _("(not given)")) for name in selections.on_offer(facet)]
            self.fields[facet].choices = choices  # type: ignore[attr-defined]

    def selection(self) -> Selection:
        filters = {name: self.cleaned_data[name] for name in ("date_from", "date_to", "sources", "types")}
        return Selection([batch.pk for batch in self.cleaned_data["batches"]], **filters)


class ProjectForm(SelectionForm):
    name = forms.CharField(label=_("Name"), max_length=projects.LONGEST_NAME)


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=projects.LONGEST_NAME)
    guidelines = forms.CharField(
        label=_("Guidelines"),
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text=_("Plain text, in either language or both. Annotators open it with one key."),
    )
    annotators_per_round = forms.IntegerField(
        label=_("Annotators per round"),
        min_value=1,
        max_value=assignments.MOST_SEATS,
        help_text=_("For rounds that are not assigned yet."),
    )
    cluster_target = forms.IntegerField(
        label=_("Target from clusters"),
        min_value=0,
        max_value=projects.LARGEST_TARGET,
        help_text=_("Related articles per topic and language."),
    )
    expansion_target = forms.IntegerField(
        label=_("Target from expansion"),
        min_value=0,
        max_value=projects.LARGEST_TARGET,
        help_text=_("Related articles per topic and language."),
    )

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data, initial={name: getattr(project, name) for name in self.base_fields})
        for pair in TABLE_3:
            label = " – ".join(sorted(pair, key="YNUI".index))
            self.fields[pair] = DistanceField(label=label, initial=project.distance(*pair))

    def distance_fields(self) -> list[forms.BoundField]:
        return [self[pair] for pair in TABLE_3]

    def settings(self) -> dict[str, Any]:
        distances = {pair: self.cleaned_data[pair] for pair in TABLE_3}
        return {name: self.cleaned_data[name] for name in self.base_fields} | {"distances": distances}


class AddBatchesForm(forms.Form):
    batches = forms.ModelMultipleChoiceField(
        Batch.objects.none(),
        label=_("Batches that are not in this project"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one batch.")},
    )

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        self.offered = Batch.objects.filter(ready=True).exclude(pk__in=project.batches.all())
        self.fields["batches"].queryset = self.offered  # type: ignore[attr-defined]
