import json

import pytest

from corpus.importing.services import import_paths


@pytest.fixture
def write(tmp_path):
    """Return `write(name, records)`, which saves JSON Lines. A string among the records is written as it is."""

    def write(name, records):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records))
        return path

    return write


@pytest.fixture
def store(db, write):
    """Return `store(ID=text or fields, ...)`, which imports those articles as a batch."""

    def store(**articles):
        records = [{"id": uid} | (a if isinstance(a, dict) else {"text": a}) for uid, a in articles.items()]
        return import_paths([write(f"{next(iter(articles))}.jsonl", records)])

    return store
