from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus.models import Language
from corpus.search.query import LONGEST_QUERY
from corpus.selection import Selection


class OptionsForm(forms.Form):
    """How a batch's files are read."""

    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[
            ("", "UTF-8"),
            ("gb18030", "GB18030, GBK, GB2312"),
            ("cp950", "Big5"),
            ("big5hkscs", "Big5-HKSCS"),
            ("cp1252", "Windows-1252, Latin-1"),
            ("utf-16", "UTF-16"),
        ],
    )
    lang = forms.ChoiceField(
        label=_("Language, where none is stated"),
        required=False,
        choices=[("", _("Tell by the script")), *Language.choices],
    )
    date_order = forms.ChoiceField(
        label=_("Dates such as 03/04/1995"),
        required=False,
        choices=[
            ("", _("Tell by the file's other dates")),
            ("dmy", _("Day first")),
            ("mdy", _("Month first")),
            ("ymd", _("Year first")),
        ],
    )


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Query"), max_length=LONGEST_QUERY, required=False)
    lang = forms.ChoiceField(label=_("Language"), required=False, choices=[("", _("Both")), *Language.choices])
    date_from = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    date_to = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))
    source = forms.ChoiceField(label=_("Source"), required=False)
    type = forms.ChoiceField(label=_("Type"), required=False)
    translate = forms.BooleanField(label=_("Also search for translations"), required=False)
    page = forms.IntegerField(min_value=1, required=False)

    def __init__(self, data: Any, selection: Selection) -> None:
        super().__init__(data, label_suffix="")
        self.selection = selection
        for field, names in (("source", selection.offered("sources")), ("type", selection.offered("types"))):
            self.fields[field].choices = [("", _("All")), *zip(names, names, strict=True)]  # type: ignore[attr-defined]

    def narrowed(self) -> Selection:
        data = self.cleaned_data
        sources, types = ([data[field]] if data[field] else [] for field in ("source", "type"))
        return self.selection.narrowed(data["date_from"], data["date_to"], sources, types)
