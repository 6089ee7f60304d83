"""The team server as docs/deploying.md and docker-compose.yml describe it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
import requests
import yaml
from requests.adapters import HTTPAdapter

from tests.support.cast import PASSWORD
from tests.support.needs import need
from tests.support.services import listens
from tests.support.site import ROOT, Site, free_port, wait_until

MANUAL = (ROOT / "docs" / "deploying.md").read_text()
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_every_setting_is_in_the_manual():
    source = "".join(path.read_text() for path in (ROOT / "cltc").glob("*.py"))
    read = set(re.findall(r'(?:environ\.get|setting)\("(\w+)"', source)) - {"CLTC_HOST"}  # `cltc serve` sets that.
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", MANUAL, re.MULTILINE))


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLTC_PROCESSES", "0"),
        ("CLTC_PROXIES", "yes"),
        ("CLTC_TIME_ZONE", "Beijing"),
        ("CLTC_URL", "cltc.example.org"),
        ("DATABASE_URL", "cltc:secret@127.0.0.1/cltc"),
        ("REDIS_URL", "127.0.0.1"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    done = Site(tmp_path, **{name: value}).run("reindex", check=False)
    assert re.fullmatch(f"Error: {name} must be .*\n", done.stderr)
    assert "secret" not in done.stderr


def test_only_the_web_port_is_published():
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["web"]


@pytest.mark.team
def test_the_commands_of_compose_start_a_healthy_site(site):
    def on_loopback(words):
        return [word.replace("8000", str(site.port)).replace("0.0.0.0", "127.0.0.1") for word in words]

    def healthy(service):
        program, *args = on_loopback(COMPOSE[service]["healthcheck"]["test"][1:])
        command = [sys.executable, *(["-m", "cltc"] if program == "cltc" else []), *args]
        return subprocess.run(command, env=site.env, capture_output=True).returncode == 0

    assert not healthy("web")
    site.start(*on_loopback(COMPOSE["web"]["command"][1:]))
    wait_until(site.answers)
    assert healthy("web")
    assert not healthy("worker")
    workers = [site.start(*COMPOSE["worker"]["command"][1:]) for _ in range(2)]
    expected = {"database": True, "broker": True, "workers": {"quick": 2, "long": 2}}
    wait_until(lambda: requests.get(f"{site.url}/healthz").json() == expected)
    assert healthy("worker")
    for worker in workers:
        worker.terminate()
    assert [worker.wait() for worker in workers] == [0, 0]
    assert not healthy("worker")


class From(HTTPAdapter):
    """Connect from another loopback address, as another person would."""

    def __init__(self, address):
        self.address = address
        super().__init__()

    def init_poolmanager(self, *args, **options):
        super().init_poolmanager(*args, **options, source_address=(self.address, 0))


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """A site behind nginx with the manual's own configuration."""
    nginx = need(shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx")
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    url = f"https://localhost:{port}"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", folder / "cltc.key", "-out", folder / "cltc.crt"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files], check=True)
    with closing(Site(folder / "site", CLTC_URL=url)) as site:
        server = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
        server = server.replace("/etc/ssl", str(folder)).replace("443", f"127.0.0.1:{port}")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} "
            f"http {{ access_log off; {scratch} {server.replace(':8000', f':{site.port}')} }}"
        )
        site.run("user", "add", "annotator-1", "--password-stdin", input=PASSWORD)
        site.serve("--no-long-jobs")
        site.processes.append(subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]))
        wait_until(lambda: listens(port))
        yield SimpleNamespace(site=site, url=url, certificate=str(folder / "cltc.crt"))


def sign_in(proxied, address, password, **headers):
    session = requests.Session()
    session.mount("https://", From(address))
    session.get(f"{proxied.url}/sign-in/", verify=proxied.certificate)
    form = {"username": "annotator-1", "password": password, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    headers |= {"Origin": proxied.url}
    return session.post(f"{proxied.url}/sign-in/", form, headers=headers, verify=proxied.certificate)


@pytest.mark.once
def test_the_site_works_behind_nginx(proxied):
    checked = proxied.site.python(
        "from django.core.management import call_command; call_command('check', deploy=True, fail_level='WARNING')"
    )
    assert "no issues" in checked
    home = sign_in(proxied, "127.0.0.1", PASSWORD)
    assert (home.status_code, home.url) == (200, f"{proxied.url}/")
    assert home.history[0].headers["Set-Cookie"].count("Secure") == 2
    assert requests.get(f"{proxied.url}/static/site.css", verify=proxied.certificate).ok


@pytest.mark.once
def test_a_stranger_is_locked_out_and_the_annotator_is_not(proxied):
    guesses = [sign_in(proxied, "127.0.0.2", "guess", **{"X-Forwarded-For": "127.0.0.3"}) for _ in range(10)]
    assert guesses[-1].status_code == sign_in(proxied, "127.0.0.2", PASSWORD).status_code == 429
    assert sign_in(proxied, "127.0.0.3", PASSWORD).url == f"{proxied.url}/"
