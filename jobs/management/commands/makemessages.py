"""Django's command, taught that the first argument of an error is a message too."""

from typing import Any

from django.core.management.commands import makemessages

ERRORS = ("UserError", "Conflict", "LineError")


class Command(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, *(f"--keyword={name}" for name in ERRORS)]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {"no_location": True, "no_wrap": True, "no_obsolete": True, "add_location": None}
        options["ignore_patterns"] += ["tests", "benchmarks", "docs"]
        super().handle(*args, **options)
