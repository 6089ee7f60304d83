"""A plain reading of the overall figures."""

from collections import Counter
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from agreement.stats.figures import Estimate, Figures

# Krippendorff's (2004) bounds for relying on labels, and for drawing tentative conclusions from them.
RELIABLE, TENTATIVE = 0.8, 0.667
LOPSIDED = 0.75
NOTABLE_GAP = 0.05


def plain_reading(overall: Figures, yes_no: Figures, confusion: Mapping[str, int]) -> list[str]:
    """Return a few sentences, each only where it applies to these figures."""
    return list(_sentences(overall, yes_no, confusion))


def _sentences(overall: Figures, yes_no: Figures, confusion: Mapping[str, int]) -> Iterator[str]:
    values = overall.values()
    observed, kappa, within, ac1 = values["observed"], values["kappa"], values["kappa_within"], values["ac1"]
    if observed is None:
        return
    yield _("Annotators gave the same label %(share)s of the time.") % {"share": f"{observed:.1%}"}
    yield from _verdict(overall.estimates["alpha_weighted"])
    if kappa is None:
        return

    label, share = _commonest(confusion)
    if share >= LOPSIDED and ac1 is not None and ac1 - kappa > NOTABLE_GAP:
        yield _(
            "%(share)s of all labels are %(label)s, so two people would mostly agree even by guessing. Kappa, pi and "
            "alpha credit only agreement beyond that, and a few differences pull them far down. AC1 does not punish "
            "a lopsided task in this way, and is %(ac1).3f."
        ) % {"share": f"{share:.0%}", "label": label, "ac1": ac1}
    if within is not None and kappa - within > NOTABLE_GAP:
        yield _(
            "Kappa is %(kappa).3f pooled but %(within).3f within topics. Topics differ in how many of their articles "
            "are related, and the pooled figure takes knowing that for agreement on articles. Report both."
        ) % {"kappa": kappa, "within": within}
    if (decisive := yes_no.values()["kappa"]) is not None and decisive - kappa > NOTABLE_GAP:
        yield _(
            "On items where every label is Y or N, kappa rises to %(kappa).3f. Saying more exactly when to use U and "
            "I would remove many differences."
        ) % {"kappa": decisive}


def _verdict(alpha: Estimate) -> Iterator[str]:
    if alpha.value is None:
        yield _("Weighted alpha is undefined.") + " " + _(str(alpha.reason))
        return
    if alpha.value >= RELIABLE:
        text = _("Weighted alpha is %(alpha).3f. By Krippendorff’s rule, labels can be relied on from 0.800.")
    elif alpha.value >= TENTATIVE:
        text = _(
            "Weighted alpha is %(alpha).3f. By Krippendorff’s rule that supports tentative conclusions, and labels "
            "can be relied on from 0.800."
        )
    else:
        text = _("Weighted alpha is %(alpha).3f, below the 0.667 that Krippendorff asks for tentative conclusions.")
    yield text % {"alpha": alpha.value}
    if alpha.low is None or alpha.high is None:
        return
    if any(alpha.low < bound <= alpha.high for bound in (RELIABLE, TENTATIVE)):
        yield _("Its interval runs from %(low).3f to %(high).3f, so more labels could change that verdict.") % {
            "low": alpha.low,
            "high": alpha.high,
        }


def _commonest(confusion: Mapping[str, int]) -> tuple[str, float]:
    labels: Counter[str] = Counter()
    for pair, count in confusion.items():
        for label in pair:
            labels[label] += count
    label, count = labels.most_common(1)[0]
    return label, count / labels.total()
