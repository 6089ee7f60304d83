import re
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from annotation.services.topics import LONGEST_KEYWORD, MOST_KEYWORDS
from corpus.text.folding import HAN

_SEPARATOR = re.compile(rf"[,;，；、\n]|(?<=[{HAN}])\s|\s(?=[{HAN}])")


def split_keywords(text: str) -> list[str]:
    """Split at commas and the like. A space separates too beside a Han character, but not inside "acid rain"."""
    return list(dict.fromkeys(filter(None, (" ".join(part.split()) for part in _SEPARATOR.split(text)))))


class KeywordsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        keywords = split_keywords(super().clean(value))
        if len(keywords) > MOST_KEYWORDS or any(len(keyword) > LONGEST_KEYWORD for keyword in keywords):
            limits = {"most": MOST_KEYWORDS, "longest": LONGEST_KEYWORD}
            raise forms.ValidationError(_("Give up to %(most)s keywords of up to %(longest)s characters.") % limits)
        return keywords


class DistanceField(forms.FloatField):
    """A number from 0 to 1 that may be written as a fraction, so that a third stays exact."""

    widget = forms.TextInput

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int | float) and float(simple := Fraction(value).limit_denominator(12)) == value:
            return str(simple)
        return value

    def to_python(self, value: Any) -> float | None:  # type: ignore[override]
        if fraction := re.fullmatch(r"\s*(\d{1,6})\s*/\s*([1-9]\d{0,5})\s*", value or ""):
            return int(fraction[1]) / int(fraction[2])
        return super().to_python(value)
