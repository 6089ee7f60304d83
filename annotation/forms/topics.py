from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.forms.fields import KeywordsField
from annotation.models import Event, Value
from annotation.overview.topics import Stage
from annotation.services import picking, rounds, topics


class TopicForm(forms.Form):
    scope = forms.CharField(
        label=_("Scope"),
        max_length=topics.LONGEST_SCOPE,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("One sentence that says what makes an article related. Assigned rounds keep their wording."),
    )
    name_zh = forms.CharField(
        label=_("Chinese name"), required=False, max_length=200, widget=forms.TextInput({"lang": "zh"})
    )
    name_en = forms.CharField(label=_("English name"), required=False, max_length=200)
    keywords_zh = KeywordsField(
        label=_("Chinese keywords"),
        required=False,
        widget=forms.TextInput({"lang": "zh"}),
        help_text=_("Separate them with commas or spaces."),
    )
    keywords_en = KeywordsField(label=_("English keywords"), required=False, help_text=_("Separate them with commas."))


class NewTopicForm(TopicForm):
    size = forms.IntegerField(
        label=_("Articles in the first round"),
        min_value=0,
        max_value=rounds.LARGEST,
        initial=picking.USUAL_SIZE,
        help_text=_("Found by the keywords, in both languages. Enter 0 to pick the articles yourself."),
    )
    pilot = forms.BooleanField(
        label=_("Make it a pilot round"),
        required=False,
        help_text=_("A pilot takes weaker hits too, to try the scope on borderline articles."),
    )


class KeywordRoundForm(forms.Form):
    size = forms.IntegerField(label=_("Articles"), min_value=1, max_value=rounds.LARGEST, initial=picking.PILOT_SIZE)
    pilot = forms.BooleanField(required=False)


class TopicFilterForm(forms.Form):
    q = forms.CharField(label=_("Name, keyword or scope"), required=False, widget=forms.SearchInput)
    stage = forms.ChoiceField(label=_("Stage"), required=False, choices=[("", _("Any")), *Stage.choices])
    annotator = forms.CharField(label=_("Being read by"), required=False, widget=forms.SearchInput)


class BrowseForm(forms.Form):
    label = forms.ChoiceField(required=False, choices=Value.choices)


class HistoryFilterForm(forms.Form):
    kind = forms.ChoiceField(label=_("What"), required=False, choices=[("", _("Any")), *Event.Kind.choices])
    round = forms.IntegerField(label=_("Round"), required=False, min_value=1)
    article = forms.CharField(label=_("Article id"), required=False, widget=forms.SearchInput)
