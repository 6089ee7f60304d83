"""Every route of the URL configuration."""

import re
from typing import NamedTuple

from django.urls import get_resolver

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


class Route(NamedTuple):
    method: str
    pattern: str

    def __str__(self):
        return f"{self.method} /{self.pattern}"

    @property
    def parameters(self):
        return PARAMETER.findall(self.pattern)

    def address(self, values):
        assert set(self.parameters) <= set(values), f"Give {self}'s parameters values in tests/access/world.py"
        return "/" + PARAMETER.sub(lambda found: str(values[found[1]]), self.pattern)


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
            continue
        view = getattr(entry.callback, "cls", None)
        methods = (
            [m for m in ("get", "post", "put", "patch", "delete") if hasattr(view, m)] if view else ["get", "post"]
        )
        yield from (Route(method.upper(), prefix + str(entry.pattern)) for method in methods)
