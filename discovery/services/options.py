"""Change how a project discovers and expands."""

from typing import Any

from annotation.models import Project
from discovery.models import Options

DISCOVERY = ("clusters", "sample_size", "seed", "alignment", "encoder")
EXPANSION = ("expansion", "round_size", "keyword_percent", "least_yield_percent", "automatic")


def update(project: Project, **changes: Any) -> Options:
    if changes.get("encoder"):
        from discovery.methods import encoder

        encoder.require_installed()
    return Options.objects.update_or_create(project=project, defaults=changes)[0]
