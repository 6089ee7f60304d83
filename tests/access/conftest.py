import pytest
from drf_spectacular.generators import SchemaGenerator


@pytest.fixture(autouse=True)
def small_schema(monkeypatch):
    """The OpenAPI schema is made from the code alone, and making it takes longer than visiting all the other routes."""
    monkeypatch.setattr(SchemaGenerator, "parse", lambda *_: {})
