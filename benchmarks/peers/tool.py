"""What the harness needs from an annotation tool, and the handling of its server processes."""

import os
import secrets
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, TypedDict

import orjson
import psutil
import requests

LABELS = "YNUI"
PASSWORD = secrets.token_urlsafe(16)
START_SECONDS = 600


class Document(TypedDict):
    id: str
    lang: str
    title: str
    text: str


class Client(requests.Session):
    """A session with one loopback server, on which every failure raises."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self.address = address
        self.trust_env = False

    def call(self, method: str, path: str, **options: object) -> requests.Response:
        response = self.request(method, self.address + path, timeout=START_SECONDS, **options)  # type: ignore[arg-type]
        if not response.ok:
            raise RuntimeError(f"{method} {path} answered {response.status_code}: {response.text[:300]}")
        return response


class Tool(ABC):
    """One tool on its default settings, with its data in `home`."""

    name: ClassVar[str]
    requirements: ClassVar[Sequence[str]] = ()
    venv: ClassVar[str] = ""
    sign_in_page: ClassVar[str]
    judging_keys: ClassVar[Sequence[str]]  # What an annotator presses to say Y and see the next article.

    def __init__(self, home: Path) -> None:
        self.home = home
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self._processes: list[subprocess.Popen[bytes]] = []

    @abstractmethod
    def servers(self) -> list[list[str]]:
        """Return the commands that must run for the tool to work."""

    @abstractmethod
    def load(self, documents: list[Document]) -> float:
        """Start the tool, make a project and an annotator, and return the seconds that importing took."""

    @abstractmethod
    def annotator(self) -> Client:
        """Sign the annotator in."""

    @abstractmethod
    def save_label(self, client: Client, position: int) -> None: ...

    @abstractmethod
    def list_rows(self, client: Client, page: int) -> int:
        """Fetch a page of 100 articles, and return how many came."""

    @abstractmethod
    def search(self, client: Client, word: str) -> None:
        """Fetch the first 100 articles that hold the word."""

    @abstractmethod
    def count_matches(self, client: Client, word: str) -> int: ...

    @abstractmethod
    def labelling_page(self, client: Client, position: int) -> str:
        """Return the path of the labelling screen, at the first article that has no label."""

    @abstractmethod
    def count_labels(self, client: Client) -> int: ...

    def environment(self) -> dict[str, str]:
        return {}

    @classmethod
    def program(cls, name: str) -> str:
        return str(Path(os.environ["CLTC_PEERS"], cls.venv, "bin", name).absolute())

    def run(self, *command: str) -> None:
        if self._spawn(command).wait():
            raise RuntimeError(f"{command} failed:\n{self._log_tail()}")

    def start(self) -> float:
        """Start the servers, and return the seconds until the sign-in page is served."""
        began = time.perf_counter()
        self._processes = [self._spawn(command) for command in self.servers()]
        while time.perf_counter() - began < START_SECONDS and all(each.poll() is None for each in self._processes):
            with suppress(requests.ConnectionError, RuntimeError):
                Client(self.address).call("GET", self.sign_in_page)
                return time.perf_counter() - began
            time.sleep(0.05)
        raise RuntimeError(f"{self.name} did not start:\n{self._log_tail()}")

    def stop(self) -> None:
        for ending in signal.SIGTERM, signal.SIGKILL:
            for process in self._processes:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, ending)
            for process in self._processes:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(5)
        self._processes = []

    def megabytes(self) -> float:
        """Return the memory of all the tool's processes, counting shared pages once (PSS)."""
        roots = [psutil.Process(process.pid) for process in self._processes]
        family = [member for root in roots for member in (root, *root.children(recursive=True))]
        return sum(member.memory_full_info().pss for member in family) / 2**20

    def _spawn(self, command: Sequence[str]) -> subprocess.Popen[bytes]:
        # A tool must not find this checkout's modules, settings or database.
        inherited = {name: os.environ[name] for name in ("PATH", "LANG", "TMPDIR") if name in os.environ}
        with (self.home / "output.log").open("ab") as log:
            return subprocess.Popen(
                command,
                cwd=self.home,
                env={**inherited, "HOME": str(self.home), **self.environment()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _log_tail(self) -> str:
        return (self.home / "output.log").read_text(errors="replace")[-2000:]


def json_lines(documents: list[Document]) -> bytes:
    return b"\n".join(map(orjson.dumps, documents)) + b"\n"
