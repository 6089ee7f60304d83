import json

import pytest

from annotation.services import topics
from releases import output
from releases.contents import FORMATS, Options
from releases.services import exporting
from tests.support.cast import candidates_of, decide, label, new_round


@pytest.fixture
def labelled(cast, project, topic, articles):
    """Topic 1: T00 Y, T01 Y, T02 N, T03 I, T04 decided Y, T05 waiting, T06 not read; T07 is in an open round.

    Topic 2: T00 N, and Y for T08 to T11.
    """
    pair = [cast.first, cast.second]
    round = new_round(topic, articles[:7], pair)
    label(round, cast.first, "YYNIYUY", note="a private note")
    label(round, cast.second, "YYNINU.")
    decide(candidates_of(round)[4], "Y", cast.supervisor)
    label(new_round(topic, articles[7:8], pair, kind="expansion", origin="keywords"), cast.first, "Y")

    round = new_round(topics.create(project, scope="Fines."), [articles[0], *articles[8:]], pair, origin="keywords")
    for user in pair:
        label(round, user, "NYYYY")
    return project


@pytest.fixture
def export(tmp_path_factory):
    """Return `export(project, **options)`, which writes every format by default and returns the folder."""

    def export(project, formats=FORMATS, **options):
        folder = tmp_path_factory.mktemp("export") / "release"
        with output.to_folder(folder) as files:
            exporting.write(project, Options(list(formats), **options), files, lambda done, total: None)
        return folder

    return export


@pytest.fixture
def rows():
    return lambda path: [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture
def files_of():
    return lambda folder: {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
