from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus.forms import OptionsForm
from releases.contents import LARGEST_DRAW, LARGEST_SEED, Options

FORMAT_TITLES = {
    "xml": _("XML, as in the CLTC paper"),
    "csv": _("CSV, for spreadsheets"),
    "qrels": _("TREC qrels"),
    "cluto": _("CLUTO matrix of the related articles"),
}


class ReleaseForm(forms.Form):
    formats = forms.MultipleChoiceField(
        label=_("Formats"),
        choices=FORMAT_TITLES,
        initial=["xml"],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("JSON Lines, a manifest and a data card are always included."),
    )
    annotators = forms.BooleanField(
        label=_("Include each annotator’s labels"), required=False, help_text=_("Under pseudonyms, without notes.")
    )
    ids_only = forms.BooleanField(
        label=_("Leave out the articles’ text"),
        required=False,
        help_text=_("For licensed text. Whoever has imported the same articles can restore it."),
    )
    topics = forms.IntegerField(label=_("Topics"), min_value=1, max_value=LARGEST_DRAW, required=False)
    max_articles = forms.IntegerField(
        label=_("Articles per topic"), min_value=1, max_value=LARGEST_DRAW, required=False
    )
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=LARGEST_SEED, initial=0, required=False)

    def options(self) -> Options:
        given: dict[str, Any] = {"formats": ["jsonl"]}
        return Options(**given | {name: value for name, value in self.cleaned_data.items() if value})


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"), max_length=200, help_text=_("A release’s zip archive, TREC qrels or a TDT topic table.")
    )
    name = forms.CharField(
        label=_("Project name"), max_length=200, required=False, help_text=_("By default the release’s own.")
    )
    encoding = OptionsForm.base_fields["encoding"]
    skip_missing = forms.BooleanField(label=_("Leave out labels of articles that this site lacks"), required=False)
