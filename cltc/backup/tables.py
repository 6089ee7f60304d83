"""A table's rows to and from JSON Lines."""

import base64
import json
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, Any

import orjson
from django.apps.registry import Apps
from django.db import connections, models
from more_itertools import chunked

from corpus import bulk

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
    for chunk in chunked(rows, ROWS_AT_ONCE):
        out.write(b"".join(orjson.dumps(row, default=_base64) + b"\n" for row in chunk))
        count += len(chunk)
    return count


def read(lines: Iterable[bytes]) -> Iterator[list[Any]]:
    """Yield the column names, then each row."""
    return (orjson.loads(line.removeprefix(BOM_UTF8)) for line in lines if not line.isspace())


def load(model: type[models.Model], lines: Iterable[bytes]) -> None:
    """Insert rows as they were."""
    rows = read(lines)
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in next(rows)]
    converters = [(place, convert) for place, field in enumerate(fields) if (convert := _converter(field))]
    for chunk in chunked(rows, ROWS_AT_ONCE):
        for place, convert in converters:
            for row in chunk:
                if row[place] is not None:
                    row[place] = convert(row[place])
        bulk.insert(model, [field.db_column or field.attname for field in fields], chunk)


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """Return what turns a value from JSON into the database's own, unless the two are the same."""
    if isinstance(field, models.JSONField):
        return json.dumps
    if isinstance(field, models.BinaryField):
        return base64.b64decode
    if isinstance(field, models.DateField | models.UUIDField):
        return partial(field.get_db_prep_value, connection=connections["default"])
    return None


def _base64(value: bytes | memoryview) -> str:
    return base64.b64encode(value).decode()
