"""The wheel, unpacked away from the checkout."""

import subprocess
import sys
import zipfile

import pytest
import requests

from tests.support.site import CLTC, ROOT, Site, wait_until

pytestmark = pytest.mark.once


def test_the_wheel_serves_the_demo_in_chinese(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as files:
        files.extractall(tmp_path / "installed")
    site = Site(tmp_path / "home", PYTHONPATH=str(tmp_path / "installed"))
    command = [*CLTC, "demo", "--port", str(site.port), "--keep", site.home]
    with subprocess.Popen(command, env=site.env, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address, *logins = (demo.stdout.readline().split() for _ in range(4))
            assert (address, [name for name, _ in logins]) == ([site.url], ["admin", "annotator-1", "annotator-2"])
            wait_until(site.answers)
            assert "登录" in requests.get(site.url, headers={"Accept-Language": "zh-CN"}).text
            assert requests.get(f"{site.url}/static/workbench/bench.js").ok
        finally:
            demo.terminate()
    assert demo.returncode == 0
