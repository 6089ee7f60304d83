import pytest

from tests.support.cast import new_round, signed_in


@pytest.fixture
def round(cast, topic, articles):
    """Six Chinese and six English candidates."""
    return new_round(topic, articles, [cast.first, cast.second])


@pytest.fixture
def open_screen(live_server, open_page, cast, project):
    """Return `open_screen(user, screen)`. Each call is another device."""
    from tests.workbench.screen import Screen

    def open_screen(user=cast.first, screen="workbench/", before=None, **options):
        page = open_page(live_server.url, **options)
        session = signed_in(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        if before:
            before(page)
        return Screen(page, f"/projects/{project.pk}/{screen}")

    return open_screen


@pytest.fixture
def bench(round, open_screen):
    return open_screen()
