"""Insert many rows without building a model instance for each, which would take most of an import's time."""

from collections.abc import Sequence
from itertools import chain

from django.db import connection
from django.db.models import Model


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Insert up to a chunk's worth of rows, whose values are already as the database takes them."""
    if not rows:
        return
    quote = connection.ops.quote_name
    values = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES {values}",
            list(chain.from_iterable(rows)),  # type: ignore[arg-type]
        )
