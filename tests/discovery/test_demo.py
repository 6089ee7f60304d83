import json
import re
import subprocess

import pytest
import requests

from tests.support.site import Site, wait_until

pytestmark = pytest.mark.once


def test_the_demo_serves_every_stage_and_leaves_nothing_behind(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    real = Site(tmp_path / "real", TMPDIR=str(scratch), DATABASE_URL=f"sqlite:///{tmp_path}/real.sqlite3")
    demo = real.start("demo", "--port", real.port, stdout=subprocess.PIPE, text=True)
    try:
        address, *logins = (demo.stdout.readline().split() for _ in range(4))
        assert address == [real.url]
        assert [name for name, _ in logins] == ["admin", "annotator-1", "annotator-2"]
        wait_until(real.answers)

        browser = requests.Session()
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(f"{real.url}/sign-in/").text)[1]
        browser.post(
            f"{real.url}/sign-in/", {"username": "admin", "password": logins[0][1], "csrfmiddlewaretoken": token}
        )

        def get(path):
            return json.loads(browser.get(f"{real.url}/api/projects/1/{path}").text)

        assert {get(f"topics/{pk}/expansion/")["stage"] for pk in range(1, 7)} >= {"met", "labelling"}
        assert get("proposals/?shelf=paired")["count"] > 0
        assert get("link-index/")["titles_as_lexicon"]
        assert get("conflicts/")["count"] > 0
    finally:
        demo.terminate()
        demo.communicate()
    assert [path.name for path in tmp_path.iterdir()] == ["scratch"]
    assert not list(scratch.glob("cltc-demo-*"))


def test_a_folder_that_holds_anything_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = Site(tmp_path / "real").run("demo", "--keep", tmp_path, check=False)
    assert (done.returncode, "is not empty" in done.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
