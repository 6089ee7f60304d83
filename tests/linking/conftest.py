import shutil

import pytest

from linking import building
from linking.shelf import Shelf
from tests.linking import wiki


@pytest.fixture(scope="session")
def dumps(tmp_path_factory):
    return wiki.write(tmp_path_factory.mktemp("dumps"))


@pytest.fixture(scope="session")
def built(dumps, tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("built"))
    shelf.install("wiki", lambda folder: building.build(folder, building.Recipe(dumps)))
    return shelf


@pytest.fixture
def linker(built):
    return built.open("wiki")


@pytest.fixture
def shelf(built, home):
    """This test's site, with the index `wiki`."""
    shutil.copytree(built.folder, Shelf(home).folder)
    return Shelf(home)


@pytest.fixture
def build(home):
    def build(paths, **options):
        Shelf(home).install("other", lambda folder: building.build(folder, building.Recipe(paths, **options)))
        return Shelf(home).open("other")

    return build
