from dataclasses import dataclass

import pytest

from corpus.formats import Note, Record, Reject, read_articles


@dataclass
class Reading:
    records: list
    rejects: list
    notes: list

    @property
    def ids(self):
        return [record.id for record in self.records]

    @property
    def only(self):
        assert (len(self.records), self.rejects) == (1, [])
        return self.records[0]

    @property
    def refusal(self):
        assert len(self.rejects) == 1
        return self.rejects[0]


@pytest.fixture(scope="session")
def read_path():
    def read_path(path, **options):
        items = list(read_articles(path, **options))
        return Reading(*([item for item in items if isinstance(item, kind)] for kind in (Record, Reject, Note)))

    return read_path


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def save(file_name, content):
        (folder / file_name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / file_name

    return save


@pytest.fixture(scope="session")
def read(save, read_path):
    return lambda file_name, content, **options: read_path(save(file_name, content), **options)
