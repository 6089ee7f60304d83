"""Change how a project discovers and expands."""

from importlib.util import find_spec
from typing import Any

from annotation.models import Project
from discovery.models import Options
from jobs.errors import UserError

DISCOVERY = ("clusters", "sample_size", "seed", "alignment", "encoder")
EXPANSION = ("expansion", "round_size", "keyword_percent", "least_yield_percent", "automatic")


def update(project: Project, **changes: Any) -> Options:
    if changes.get("encoder") and not find_spec("sentence_transformers"):
        raise UserError("The sentence encoder is not installed. Install it with: pip install sentence-transformers")
    return Options.objects.update_or_create(project=project, defaults=changes)[0]
