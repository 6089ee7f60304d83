"""A real site in processes of its own, run by the commands that users run."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import pytest
import requests

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "cltc" / "demo" / "sample"
CLTC = [sys.executable, "-m", "cltc"]
OPEN_SITE = "from jobs.console import open_site; open_site()\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=90, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return found


def run_sql(url, statement):
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)


class Site:
    """A home and a database of its own: a new one on the server that `database_server` names, or else SQLite.

    It is empty, or a copy of `template`, which must not be running.
    """

    def __init__(self, home, database_server="", redis_url="", template=None, **env):
        self.home, self.port = Path(home), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []
        self.database_server, self.database = database_server, f"cltc_site_{uuid.uuid4().hex}"
        self.env = os.environ | {"CLTC_HOME": str(home), "CLTC_PROCESSES": "1", "PYTHONPATH": str(ROOT)}
        self.env |= {"DATABASE_URL": "", "REDIS_URL": redis_url, "CLTC_REDIS_PREFIX": f"{self.database}:", **env}
        self.env["DJANGO_SETTINGS_MODULE"] = "cltc.settings"
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # The browser fixture sets it, for this process alone.
        if template:
            shutil.copytree(template.home, self.home)
        if database_server:
            original = urlsplit(template.env["DATABASE_URL"]).path[1:] if template else "DEFAULT"
            run_sql(database_server, f"CREATE DATABASE {self.database} TEMPLATE {original}")
            self.env["DATABASE_URL"] = urlsplit(database_server)._replace(path=f"/{self.database}").geturl()

    def run(self, *args, check=True, input=None):
        """Run a `cltc` command to its end."""
        return self._run([*CLTC, *map(str, args)], check, input)

    def python(self, code):
        """Run Python with the site's Django set up, and return what it prints."""
        return self._run([sys.executable, "-c", OPEN_SITE + code], True, None).stdout

    def _run(self, command, check, input):
        done = subprocess.run(command, env=self.env, input=input, capture_output=True, text=True, timeout=600)
        assert not check or done.returncode == 0, done.stderr
        return done

    def query(self, statement):
        """Read the database directly, as a witness that shares no code with the product."""
        url = self.env["DATABASE_URL"]
        with closing(psycopg2.connect(url) if url else sqlite3.connect(self.home / "cltc.sqlite3", 60)) as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall()

    def start(self, *args, **options):
        self.processes.append(subprocess.Popen([*CLTC, *map(str, args)], env=self.env, **options))
        return self.processes[-1]

    def serve(self, *args, **options):
        """Start `cltc serve`, and return its process once it answers."""
        process = self.start("serve", "--port", self.port, *args, **options)
        wait_until(lambda: process.poll() is not None or self.answers())
        assert process.poll() is None
        return process

    def answers(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=60).ok
        except requests.ConnectionError:
            return False

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        if self.database_server:
            run_sql(self.database_server, f"DROP DATABASE {self.database} WITH (FORCE)")


@pytest.fixture
def site(tmp_path):
    """An empty site, in the way to run that DATABASE_URL and REDIS_URL choose. Call `serve` to start it."""
    with closing(Site(tmp_path / "site", os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", ""))) as site:
        yield site
