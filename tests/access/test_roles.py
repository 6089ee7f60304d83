"""Every route for every role. A route that the table does not cover fails the test."""

import re

import pytest
from django.contrib.auth.models import User

from annotation.models import Role
from annotation.services import members, projects
from corpus.models import Batch
from tests.access.routes import routes
from tests.access.walking import Visitor
from tests.access.world import values_for
from tests.support.cast import label, member

pytestmark = pytest.mark.once

ADMINS = {"admin", "admin who annotates"}
SUPERVISORS = {"admin", "supervisor"}
ANNOTATORS = {"annotator", "partner", "admin who annotates"}
PROJECT_CREATORS = ADMINS | {"supervisor", "supervisor elsewhere"}
SIGNED_IN = PROJECT_CREATORS | ANNOTATORS | {"outsider", "former supervisor", "former annotator"}
EVERYONE = SIGNED_IN | {"signed out"}

# The first line that matches says who may use a route.
TABLE = [
    (r"/(api/)?(healthz|language/|sign-in/|join/.*|schema/|docs/)", EVERYONE),
    (r"/(api/)?(|me/|me/password/|sign-out/|password/|tokens/|glosses/|jobs/|my/labels/|my/assignments/)", SIGNED_IN),
    (r"GET /api/(projects|articles)/", SIGNED_IN),
    (r".*<int:token_id>.*", {"annotator"}),
    (r"/(api/my/assignments|workbench)/<int:assignment_id>/.*", {"annotator"}),
    (r"/projects/<int:project_id>/workbench/", ANNOTATORS),
    (r"/(api/)?(projects/|projects/new/.*|selectable/)", PROJECT_CREATORS),
    (r"GET /api/link-indexes/|/api/link-indexes/<str:name>/link/|/links/", PROJECT_CREATORS),
    (r"/(api/)?(accounts|batches|search|links|link-indexes|projects/import)/.*", ADMINS),
    (r"/(api/)?articles/<int:article_id>/", ADMINS | {"supervisor"}),
    (r".*<int:(project|topic|round|assignment|job|release)_id>.*", SUPERVISORS),
]


def admitted_to(route):
    found = next(
        (who for line, who in TABLE if re.fullmatch(line, str(route)) or re.fullmatch(line, f"/{route.pattern}")), None
    )
    assert found, f"Say in TABLE who may use {route}"
    return found


@pytest.fixture
def people(cast, project, first_round):
    label(first_round, cast.first, "YNUIYY")
    label(first_round, cast.second, "YYYYYY")
    extra = {
        name: User.objects.create_user(name)
        for name in ("supervisor elsewhere", "former supervisor", "former annotator")
    }
    extra["admin who annotates"] = User.objects.create_superuser("admin-2")
    members.add(project, extra["admin who annotates"], Role.ANNOTATOR)
    members.remove(members.add(project, extra["former supervisor"], Role.SUPERVISOR), by=cast.admin)
    members.remove(members.add(project, extra["former annotator"], Role.ANNOTATOR), by=cast.admin)
    projects.create(
        "Elsewhere", supervisor=extra["supervisor elsewhere"], batches=[Batch.objects.create(name="Other articles")]
    )
    core = {"admin": cast.admin, "supervisor": cast.supervisor, "annotator": cast.first, "partner": cast.second}
    return core | extra | {"outsider": cast.outsider, "signed out": None}


@pytest.fixture
def values(cast, first_round, people):
    return values_for(cast, first_round, cast.first)


def is_shut_out(reply):
    return reply.status == 401 or (reply.status == 302 and reply.headers["Location"].startswith("/sign-in/?next="))


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_every_route_admits_those_that_it_should(people, values, role):
    visitor, faults = Visitor(people[role]), []
    for route in routes():
        reply = visitor.visit(route, values)
        if reply.status == 405:
            continue
        if role in admitted_to(route):
            sound = reply.status not in (403, 404) and reply.status < 500 and not is_shut_out(reply)
        else:
            sound = (is_shut_out(reply) if role == "signed out" else reply.status == 404) and not reply.wrote
        if not sound:
            faults.append(f"{route}: {reply.status}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("role", ["partner", "supervisor elsewhere"])
def test_hidden_answers_as_missing_does(people, values, role):
    visitor, faults = Visitor(people[role]), []
    missing = {name: 987654321 if isinstance(value, int) else value for name, value in values.items()}
    for route in routes():
        if route.parameters and role not in admitted_to(route):
            hidden, absent = (
                visitor.visit(route, ids).body.replace(route.address(ids), "") for ids in (values, missing)
            )
            if hidden != absent:
                faults.append(str(route))
    assert not faults, "\n".join(faults)


def test_ones_own_project_opens_nothing_of_another(people, values):
    user = people["supervisor elsewhere"]
    mixed = values | {"project_id": user.memberships.get().project_id}
    nested = [route for route in routes() if "project_id" in route.parameters and len(route.parameters) > 1]
    visitor = Visitor(user)
    assert nested
    assert [str(route) for route in nested if visitor.visit(route, mixed).status not in (404, 405)] == []


def test_a_removed_annotator_loses_the_texts_of_a_submitted_round(cast, project, values):
    members.remove(member(project, cast.first), by=cast.supervisor)
    visitor = Visitor(cast.first)
    own = [route for route in routes() if "assignment_id" in route.parameters]
    assert {visitor.visit(route, values).status for route in own} == {404, 405}
