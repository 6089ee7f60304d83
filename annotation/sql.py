"""Plain SQL, for what runs at every key press: building a statement through the ORM takes ten times as long."""

from collections.abc import Sized
from typing import Any

from django.db import connection


def gaps(values: Sized) -> str:
    return ", ".join(["%s"] * len(values)) or "NULL"


def select(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())
