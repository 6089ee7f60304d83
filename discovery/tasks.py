"""Discovery's jobs."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.models import Project, Topic
from discovery.models import Options
from jobs import registry
from jobs.running import Run
from linking.services import title_pairs


@registry.handler("discover", title=_("Discover topics"))
def discover(run: Run, overrides: dict[str, Any]) -> dict[str, int]:
    from discovery.services import discovering

    options = Options.of(_project(run))
    for name, value in overrides.items():
        setattr(options, name, value)
    return discovering.discover(run, options.project, options, title_pairs)


@registry.handler("first_rounds", title=_("Build first rounds"))
def build_first_rounds(run: Run, topic_ids: list[int], annotator_ids: Sequence[int] = ()) -> dict[str, object]:
    from discovery.services import first_rounds

    return first_rounds.build_all(run, _project(run), topic_ids, annotator_ids)


@registry.handler("expand", title=_("Expand a topic"), queue=registry.QUICK)
def expand(run: Run, topic_id: int, **request: Any) -> dict[str, object]:
    from discovery.services import expanding

    return expanding.expand(run, Topic.objects.get(pk=topic_id), title_pairs=title_pairs, **request)


@registry.handler("evaluate", title=_("Evaluate clustering"))
def evaluate(run: Run, **request: Any) -> object:
    from discovery.services import evaluating

    return evaluating.evaluate(run, _project(run), **request)


@registry.handler("evaluate_cell", title=_("Evaluate clustering"))
def evaluate_cell(run: Run, **request: Any) -> object:
    from discovery.services import evaluating

    return evaluating.evaluate_cell(_project(run), title_pairs=title_pairs, **request)


def _project(run: Run) -> Project:
    return Project.objects.get(pk=run.job.project_id or 0)
