"""Visit routes, leaving the site as it was."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

from django.conf import settings
from django.db import connection, transaction
from django.http import QueryDict
from django.test import Client

from tests.support.cast import signed_in


class Reply(NamedTuple):
    status: int
    headers: dict
    body: str
    wrote: bool


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def files_put_back(route):
    at_risk = [] if route.method == "GET" or not route.parameters else settings.CLTC_HOME.rglob("*")
    files = {file: file.read_bytes() for file in at_risk if file.is_file()}
    yield
    for file, content in files.items():
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


class Visitor:
    def __init__(self, user):
        self.client = signed_in(user) if user else Client()
        self.client.raise_request_exception = False
        self.session = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def visit(self, route, values, query=None, body=None):
        self.client.cookies.clear()
        self.client.cookies.load(self.session)
        options = {"query_params": query}
        if route.method != "GET":
            options |= {"data": body or {}} | (
                {"content_type": "application/json"} if route.pattern.startswith("api/") else {}
            )
        statements = []

        def listen(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        same_token = mock.patch("django.middleware.csrf._get_new_csrf_string", lambda: "a" * 32)
        with undone(), files_put_back(route), connection.execute_wrapper(listen), same_token:
            response = getattr(self.client, route.method.lower())(route.address(values), **options)
            content = response.getvalue().decode(errors="replace")
        wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
        return Reply(
            response.status_code, {name: value for name, value in response.items() if name != "Expires"}, content, wrote
        )


@contextmanager
def query_names():
    """Yield a set that gathers every query parameter that a view looks for, so that no filter need be listed."""
    names = set()

    def spy(method):
        original = getattr(QueryDict, method)
        return mock.patch.object(
            QueryDict, method, lambda self, name, *a, **k: names.add(name) or original(self, name, *a, **k)
        )

    with spy("__getitem__"), spy("__contains__"), spy("getlist"):
        yield names
