from typing import Any

from django import forms
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from annotation.models import Member, Project
from annotation.services import staffing, topics
from corpus.forms import OptionsForm as ImportOptionsForm
from discovery.evaluation.outcome import MOST_SEEDS, SEEDS
from discovery.models import Options, Proposal
from discovery.services import listing, options
from discovery.services.proposals import Acceptance


class OptionsForm(forms.ModelForm):
    class Meta:
        model = Options
        fields = [*options.DISCOVERY, *options.EXPANSION]


class LexiconForm(forms.Form):
    file = forms.FileField(
        label=_("Lexicon file"),
        help_text=_("A newer CC-CEDICT, HowNet.txt, or a glossary with a Chinese and an English column."),
    )
    encoding = ImportOptionsForm.base_fields["encoding"]


class BrowseForm(forms.Form):
    shelf = forms.ChoiceField(choices=[(name, name) for name in listing.SHELVES], required=False)
    q = forms.CharField(required=False, max_length=200)
    order = forms.ChoiceField(choices=[("score", "score"), ("size", "size")], required=False)


class NextRoundForm(forms.Form):
    method = forms.ChoiceField(choices=Options.Expansion, required=False)


class EvaluationForm(forms.Form):
    seeds = forms.IntegerField(
        label=_("Seeds"),
        min_value=1,
        max_value=MOST_SEEDS,
        initial=SEEDS,
        help_text=_("Each method runs once for each seed, and the scores are averaged."),
    )
    sweeps = forms.BooleanField(label=_("Also vary the number of articles and of topics"), required=False, initial=True)


class WordingForm(forms.Form):
    """What a proposal needs to become a topic."""

    scope = forms.CharField(label=_("Scope"), max_length=topics.LONGEST_SCOPE)
    name_zh = forms.CharField(label=_("Chinese name"), required=False, max_length=200)
    name_en = forms.CharField(label=_("English name"), required=False, max_length=200)

    def __init__(self, proposal: Proposal, data: Any) -> None:
        super().__init__(data, prefix=proposal.code, initial={"scope": _first_draft_of_scope(proposal)})
        self.proposal = proposal

    @property
    def acceptance(self) -> Acceptance:
        return Acceptance(self.proposal.code, **self.cleaned_data)


class AnnotatorsForm(forms.Form):
    annotators = forms.ModelMultipleChoiceField(
        Member.objects.none(),
        label=_("Annotators"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("The work is shared evenly among those ticked. Tick nobody to assign it later."),
    )

    def __init__(self, project: Project, data: Any) -> None:
        annotators = staffing.annotators(project)
        super().__init__(data, initial={"annotators": list(annotators)})
        self.fields["annotators"].queryset = annotators  # type: ignore[attr-defined]


def _first_draft_of_scope(proposal: Proposal) -> str:
    own, other = ("zh", "en") if (get_language() or "").startswith("zh") else ("en", "zh")
    lang = own if proposal.keywords(own) else other
    keywords = ("、" if lang == "zh" else ", ").join(proposal.keywords(lang)[:3])
    return gettext("Articles about %(keywords)s.") % {"keywords": keywords} if keywords else ""
