"""The wheel, unpacked away from the checkout."""

import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
import requests

from tests.support.site import ROOT, Site

pytestmark = pytest.mark.once


def test_the_wheel_imports_its_sample_and_serves_pages_in_chinese(tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as files:
        files.extractall(installed := tmp_path / "installed")
    monkeypatch.chdir(tmp_path)
    with closing(Site(tmp_path / "home", PYTHONPATH=str(installed))) as site:
        assert site.python("import corpus; print(corpus.__file__)").startswith(str(installed))
        site.run("import", installed / "cltc" / "demo" / "sample" / "data")
        site.serve("--no-long-jobs")
        assert "登录" in requests.get(site.url, headers={"Accept-Language": "zh-CN"}).text
        assert requests.get(f"{site.url}/static/workbench/bench.js").ok
