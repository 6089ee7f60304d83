from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from linking import services
from linking.shelf import LONGEST_NAME

METHODS = [("ours", _("Learnt ranker")), ("nthu", _("The NTHU paper's method"))]
LANGUAGES = [("", _("Tell by the script")), ("zh", _("Chinese")), ("ja", _("Japanese")), ("en", _("English"))]


def index_choices() -> list[tuple[str, str]]:
    return [(name, name) for name in services.shelf().names()]


class TextForm(forms.Form):
    text = forms.CharField(
        label=_("Text"), max_length=services.LONGEST_TEXT, widget=forms.Textarea({"rows": 7, "lang": "zh"})
    )
    index = forms.ChoiceField(label=_("Index"), choices=index_choices)
    lang = forms.ChoiceField(label=_("Language"), choices=LANGUAGES, required=False)
    method = forms.ChoiceField(label=_("Method"), choices=METHODS)

    def clean_text(self) -> str:
        return str(self.cleaned_data["text"]).replace("\r\n", "\n")


class ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = ManyFiles

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [super(FilesField, self).clean(file) for file in data]


class BuildForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        help_text=_("Letters, digits, hyphens and dots. An index of this name is replaced once the new one is whole."),
        # The browser checks the name first, since a refusal by the server would make it forget the chosen files.
        widget=forms.TextInput({"pattern": r"[\p{L}\p{N}_][\p{L}\p{N}_.\-]*"}),
    )
    uploads = FilesField(
        label=_("Files"),
        required=False,
        help_text=_("MediaWiki XML dumps with their langlinks SQL dumps, NTCIR articles or JSON Lines pages."),
    )
    paths = forms.CharField(
        label=_("Files or folders on the server"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("One a line. Best for large dumps."),
    )
    lexicon = forms.FileField(
        label=_("Japanese dictionary"), required=False, help_text=_("EDICT or JMdict. Only the paper's method uses it.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.CLTC_IMPORT_FOLDERS:
            del self.fields["paths"]

    def clean_paths(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["paths"].splitlines() if line.strip()]


class ChoiceForm(forms.Form):
    name = forms.ChoiceField(label=_("Index"), choices=lambda: [("", _("None")), *index_choices()], required=False)
    titles_as_lexicon = forms.BooleanField(
        label=_("Use the wiki's titles as a lexicon in discovery"),
        required=False,
        help_text=_("Pairs of Chinese and English titles add the names that a dictionary lacks."),
    )
