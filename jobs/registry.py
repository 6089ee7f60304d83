"""The kinds of job. Each app declares its own in `tasks.py`, which imports heavy libraries only inside handlers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.module_loading import autodiscover_modules

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

QUICK = "quick"  # Runs on the web host, beside the search index.
LONG = "long"  # Runs on any worker.
FOREGROUND = ""  # Runs inside the command that started it.

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Handler:
    function: Callable[..., Any]
    title: "_StrOrPromise"
    queue: str
    clean_up: str


_handlers: dict[str, Handler] = {}


def handler(
    kind: str, *, title: "_StrOrPromise", queue: str = LONG, clean_up: str = ""
) -> Callable[[Function], Function]:
    """Declare `function(run: Run, **args)`. Its arguments and result are JSON, and it must be safe to run twice.

    `clean_up` is the kind of job to start when this one's process has died for good.
    """

    def declare(function: Function) -> Function:
        _handlers[kind] = Handler(function, title, queue, clean_up)
        return function

    return declare


@cache
def _discover() -> None:
    autodiscover_modules("tasks")


def find(kind: str) -> Handler:
    _discover()
    return _handlers[kind]
