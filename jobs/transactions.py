"""Transactions for long work, which must not hold up people who are labelling."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Read one state of the database, holding no lock that a writer would wait for. Nothing may be written inside."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take SQLite's write lock.
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")


@contextmanager
def one_of_many() -> Iterator[None]:
    """Write in a transaction, then pause: SQLite's other writers do not queue for its lock, they poll."""
    with transaction.atomic():
        locked_at = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        time.sleep((time.monotonic() - locked_at) / 2)
