"""Private copies of PostgreSQL, Redis and a small disk, for the tests that stop, kill or fill them."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import need
from tests.support.site import free_port, wait_until


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        self.program = need(shutil.which("redis-server"), "redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen([self.program, *options], stdout=subprocess.DEVNULL)
        wait_until(lambda: listens(self.port))

    def close(self):
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self):
        debian = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
        self.program = need(shutil.which("pg_ctl") or shutil.which("pg_ctl", path=debian), "PostgreSQL's pg_ctl")
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.folder, self.port = tempfile.mkdtemp(prefix="cltc-postgres-"), free_port()
        if self.user:
            shutil.chown(self.folder, self.user)
        self.url = f"postgres://cltc@127.0.0.1:{self.port}/postgres"
        self.control("init", "-o", "--username=cltc --auth=trust --encoding=UTF8 --no-locale --no-sync")
        self.start()

    def control(self, *args):
        command = [self.program, "--silent", "--pgdata", self.folder, *args]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self.control("start", "--log", "server.log", "-o", f"-p {self.port} -h 127.0.0.1 -k {self.folder}")

    def crash(self):
        self.control("stop", "--mode", "immediate")

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)


@contextmanager
def small_disk(folder, megabytes):
    folder.mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder], check=False)
    need(mounted.returncode == 0, "the right to mount a small tmpfs")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
