"""Insert many rows without building a model instance for each, which would take most of an import's time."""

import io
from collections.abc import Sequence

from django.db import connection
from django.db.models import Model


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Insert rows inside a transaction. Their values are already as the database takes them, with JSON as text."""
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            lines = [("\t".join(map(_copy_field, row)) + "\n").encode() for row in rows]
            cursor.copy_expert(f"COPY {table} FROM STDIN", io.BytesIO(b"".join(lines)), 1 << 16)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", rows)  # type: ignore[arg-type]


def _copy_field(value: object) -> str:
    """Write a value in the text format of PostgreSQL's COPY."""
    if value is None:
        return r"\N"
    if isinstance(value, bytes):
        return rf"\\x{value.hex()}"
    return str(value).replace("\\", r"\\").replace("\n", r"\n").replace("\r", r"\r").replace("\t", r"\t")
