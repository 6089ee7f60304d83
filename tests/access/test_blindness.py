"""Two worlds that differ only in a partner's work must look the same to an annotator, on every route."""

import re
from unittest import mock
from uuid import uuid4

import pytest
from django.http import JsonResponse
from django.urls import path
from django.utils import timezone

from annotation.models import Candidate, Label, Role
from annotation.services import assignments, labelling, members
from cltc import urls
from tests.access.routes import routes
from tests.access.walking import Visitor, query_names, undone
from tests.access.world import body_for, values_for
from tests.support.cast import assignment_of, candidates_of, decide, label, member, new_round

pytestmark = pytest.mark.blindness

NOTE, NAME = "the partner's note", "the partner's name for it"
PROBES = ["Y", "1", "-value", "river"]
# These answer with a secret that is new each time.
RANDOM = re.compile(r"POST /(api/)?(tokens/|accounts/<int:user_id>/reset-password/)")
# Admins manage accounts, so they know of everyone, but not who works with whom.
LISTS_ACCOUNTS = re.compile(r"\w+ /(api/)?accounts/.*")


@pytest.fixture(params=["annotator", pytest.param("admin who annotates", marks=pytest.mark.once)])
def viewer(request, cast, project):
    if request.param == "annotator":
        return cast.first
    return members.add(project, cast.admin, Role.ANNOTATOR).user


@pytest.fixture
def round(cast, topic, articles, viewer):
    round = new_round(topic, articles[:6], [viewer, cast.second])
    label(round, viewer, "YNUI..", submit=False, note="my own note")
    return round


@pytest.fixture
def look(cast, round, viewer, articles):
    """Return a function that gives every reply that the viewer can get, by request."""
    values, body, visitor, now = values_for(cast, round, viewer), body_for(round), Visitor(viewer), timezone.now()
    others = new_round(round.topic, articles[6:], [cast.second, cast.third])
    probes = [*PROBES, ",".join(str(candidate.pk) for candidate in candidates_of(round) + candidates_of(others))]
    partners = values | {"assignment_id": assignment_of(round, cast.second).pk}

    def look(among=None):
        seen = {}
        with mock.patch("django.utils.timezone.now", lambda: now):
            for route in among or routes():
                with query_names() as names:
                    reply = visitor.visit(route, values, body=body)
                seen[str(route)] = reply._replace(body="") if RANDOM.fullmatch(str(route)) else reply
                if "assignment_id" in route.parameters:
                    seen[f"{route} of the partner"] = visitor.visit(route, partners, body=body)
                if route.method == "GET" and reply.status not in (404, 405):
                    for name in names - {"format", "page", "page_size"}:
                        seen |= {
                            f"{route}?{name}={probe}": visitor.visit(route, values, {name: probe}) for probe in probes
                        }
        return seen

    return look


def differences(one, other):
    return sorted(request for request in one.keys() | other.keys() if one.get(request) != other.get(request))


def partner_works(round, partner, values):
    seat = label(round, partner, values, submit=False, note=NOTE)
    labelling.save(seat, [labelling.Write(uuid4(), candidates_of(round)[0].pk, "I", NOTE)])  # refused
    return seat


def test_a_partners_work_shows_nowhere_while_the_round_is_open(cast, round, viewer, look):
    idle = look()
    assert any("my own note" in reply.body for reply in idle.values())
    assert any("/search/?q=river" in request for request in idle)
    # The text is licensed: only an admin reads beyond their own rounds.
    assert any("Factory 1 " in reply.body for reply in idle.values())
    assert viewer.is_superuser or not any(
        "Factory 7" in reply.body or "report 7" in reply.body for reply in idle.values()
    )

    seat = partner_works(round, cast.second, "NNYU.Y")
    assignments.submit(seat, {"name_en": NAME})
    assert differences(idle, look()) == []


def test_nor_does_it_after_the_viewer_has_submitted(cast, project, round, viewer, look):
    assignments.submit(assignment_of(round, viewer))
    idle = look()
    seat = partner_works(round, cast.second, "NNYU.Y")
    assignments.withdraw(seat, by=cast.supervisor, replacement=member(project, cast.third))
    label(round, cast.third, "YYYYYY", submit=False)
    assert differences(idle, look()) == []


def test_a_reviewable_round_tells_no_label_note_name_origin_or_score(cast, round, viewer, look):
    assignments.submit(assignment_of(round, viewer))
    with undone():
        label(round, cast.second, "YNUIYY")
        agreeing = look()

    assignments.submit(partner_works(round, cast.second, "NYYYNN"), {"name_en": NAME})
    decide(candidates_of(round)[0], "I", cast.supervisor)
    Candidate.objects.update(origin="feedback", score=0.987)
    differing = look()
    round.refresh_from_db()
    assert round.reviewable
    assert differences(agreeing, differing) == []
    names = [request for request, reply in differing.items() if cast.second.username in reply.body]
    assert [request for request in names if not LISTS_ACCOUNTS.fullmatch(request)] == []


def leak(request):
    return JsonResponse({"count": Label.unblinded.filter(value=request.GET.get("label")).count()})


urlpatterns = [*urls.urlpatterns, path("leak/", leak)]


@pytest.mark.urls(__name__)
def test_the_walk_finds_a_new_route_that_leaks_only_through_a_filter(cast, round, look):
    new = list(routes())[-2:]
    idle = look(new)
    partner_works(round, cast.second, "YYYYYY")
    assert differences(idle, look(new)) == ["GET /leak/?label=Y"]
