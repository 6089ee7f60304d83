import pytest
from django.urls import reverse

from tests.support.cast import signed_in


class Desk:
    """One person's browser, with the pages of `annotation` addressed by name and objects."""

    def __init__(self, user):
        self.client = signed_in(user)

    def get(self, name, /, *objects, **query):
        return self.client.get(self.url(name, objects), query)

    def post(self, name, /, *objects, **form):
        return self.client.post(self.url(name, objects), form)

    @staticmethod
    def url(name, objects):
        return reverse(f"annotation:{name}", args=[getattr(found, "pk", found) for found in objects])


@pytest.fixture
def desk_of():
    return Desk


@pytest.fixture
def supervisor(cast):
    return Desk(cast.supervisor)


@pytest.fixture
def admin(cast):
    return Desk(cast.admin)
