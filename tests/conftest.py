import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

pytest_plugins = ["tests.support.cast", "tests.support.browser", "tests.support.site"]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Hand out the files that start servers first, so that no core waits for one of them at the end."""
    items.sort(key=lambda item: {"drill", "site", "live_server"}.isdisjoint(item.fixturenames))


def pytest_runtest_setup(item):
    if item.get_closest_marker("team") and not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        pytest.skip("needs DATABASE_URL and REDIS_URL")


@pytest.fixture(autouse=True)
def home(settings, tmp_path_factory):
    """Give each test its own CLTC_HOME."""
    settings.CLTC_HOME = tmp_path_factory.mktemp("home")
    return settings.CLTC_HOME


@pytest.fixture(scope="session")
def data():
    """The folder of outside test data."""
    folder = os.environ.get("CLTC_DATA", "")
    if not folder or not Path(folder).is_dir():
        pytest.skip("CLTC_DATA does not name the folder of outside test data")
    return Path(folder).resolve()


@pytest.fixture
def run_jobs(db):
    """Return a function that does a worker's job here and now, until nothing is queued."""
    from jobs import running
    from jobs.models import Job

    def run():
        while job := Job.objects.filter(state="queued").order_by("pk").first():
            running.execute(job.pk)

    return run
