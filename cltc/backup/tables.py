"""A table's rows to and from JSON Lines."""

import base64
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, Any

import orjson
from django.apps.registry import Apps
from django.db import models

# What a restored site makes again for itself.
LEFT_OUT_APPS = {"axes", "contenttypes", "sessions"}
LEFT_OUT_TABLES = {
    "corpus_analysis",
    "auth_permission",
    "auth_group_permissions",
    "auth_user_user_permissions",
    "jobs_worker",
}
ROWS_AT_ONCE = 1000


def kept(apps: Apps) -> Iterator[type[models.Model]]:
    for model in apps.get_models(include_auto_created=True):
        if model._meta.app_label not in LEFT_OUT_APPS and model._meta.db_table not in LEFT_OUT_TABLES:
            yield model


def entry(model: type[models.Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def dump(model: type[models.Model], out: IO[bytes]) -> int:
    """Write the column names, then one array a row. Return the number of rows."""
    columns = [field.attname for field in model._meta.concrete_fields]
    out.write(orjson.dumps(columns) + b"\n")
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE)
    count = 0
    while chunk := list(islice(rows, ROWS_AT_ONCE)):
        out.write(b"".join(orjson.dumps(row, default=_base64) + b"\n" for row in chunk))
        count += len(chunk)
    return count


def load(model: type[models.Model], lines: Iterable[bytes]) -> None:
    """Insert rows as they were. `model` is a migration's copy, which this changes."""
    rows = map(orjson.loads, lines)
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        if isinstance(field, models.DateField):
            field.auto_now = field.auto_now_add = False
    readers: dict[str, Callable[[Any], Any]] = {column: fields[column].to_python for column in next(rows)}
    while chunk := list(islice(rows, ROWS_AT_ONCE)):
        model._base_manager.bulk_create(
            model(**{column: read(value) for (column, read), value in zip(readers.items(), row, strict=True)})
            for row in chunk
        )


def _base64(value: bytes | memoryview) -> str:
    return base64.b64encode(value).decode()
