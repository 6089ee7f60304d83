"""A topic's rounds with their yields, and the way to one more."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.views.pages import SignedIn, cleaned, form_page
from annotation.views.topics import supervised_topic
from corpus.models import Language
from discovery.forms import NextRoundForm
from discovery.services import starting
from discovery.services.outlook import Outlook

COLUMNS: list[dict[str, str]] = [{}, {"lang": "zh"}, {"lang": "en"}, {"origin": "keywords"}, {"origin": "feedback"}]


@form_page
def rounds(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    if request.method == "POST":
        starting.next_round(topic, by=request.user, method=cleaned(NextRoundForm(request.POST))["method"] or None)
        return redirect(request.path)

    outlook = Outlook(topic)
    context = {
        "project": topic.project,
        "topic": topic,
        "outlook": outlook,
        "job": starting.latest_round_job(outlook),
        "languages": [(lang, outlook.standing(lang)) for lang in Language],
        "rounds": [(round, [outlook.yield_of(round=round.pk, **of) for of in COLUMNS]) for round in outlook.rounds],
        "totals": [outlook.yield_of(**of) for of in COLUMNS],
    }
    return render(request, "discovery/expansion.html", context)
