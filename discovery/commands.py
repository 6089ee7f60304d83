"""`cltc discover` and `cltc expand`."""

import json
from typing import TYPE_CHECKING, Any

import click

from discovery.methods.names import ALIGNMENTS, LARGEST_SEED
from jobs import console
from jobs.errors import UserError

if TYPE_CHECKING:
    from annotation.models import Project, Topic


@click.command()
@click.argument("project_name", metavar="PROJECT")
@click.option("--clusters", type=click.IntRange(1, 2000), help="Clusters per language.")
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), help="The same seed gives the same proposals.")
@click.option("--alignment", type=click.Choice(ALIGNMENTS), help="`keywords` is the paper's method.")
@click.option("--json", "as_json", is_flag=True, help="Print the proposals as JSON, with their articles.")
def discover(project_name: str, as_json: bool, **overrides: Any) -> None:
    """Propose topics: cluster each language and pair the clusters.

    An option that is left out is taken from the project. Topics and labels are never touched.
    """
    console.open_site()
    from annotation.services import projects
    from discovery.services import listing, starting

    project = projects.named(project_name)
    result = console.run(starting.discovery(project, by=None, foreground=True, **overrides))
    pairs = list(project.proposals.filter(survey=result["survey"], score__isnull=False).prefetch_related("clusters"))
    if as_json:
        click.echo(json.dumps([listing.as_json(proposal) for proposal in pairs], ensure_ascii=False))
    else:
        for proposal in pairs:
            sides = (f"{cluster.size}\t{', '.join(cluster.keywords)}" for cluster in proposal.sides.values())
            click.echo("\t".join([proposal.code, f"{proposal.score:.2f}", *sides]))
    click.echo(f"Proposals: {result['paired']}. Clusters without a partner: {result['unpaired']}.", err=True)


@click.command()
@click.argument("project_name", metavar="PROJECT")
@click.option("--topic", "topic_name", help="A topic's number or name. It gets a round even if none is due.")
@click.option(
    "--method", type=click.Choice(["feedback", "keywords"]), help="`keywords` is the paper's round of 1,000 hits."
)
def expand(project_name: str, topic_name: str | None, method: str | None) -> None:
    """Give a new round of candidates to each topic that is due for one."""
    console.open_site()
    from annotation.services import projects
    from discovery.services.outlook import Outlook, Stage

    project = projects.named(project_name)
    topics = [_topic(project, topic_name)] if topic_name else project.topics.filter(dropped=False)
    if not topics:
        raise UserError("%(name)s has no topics yet. Accept a proposal or create a topic first.", name=project)
    failed = False
    for topic in topics:
        stage = Outlook(topic).stage
        try:
            outcome = _expand(topic, method) if topic_name or stage in (Stage.DUE, Stage.UNBUILT) else stage.label
            click.echo(f"{topic.number}\t{topic}\t{outcome}")
        except UserError as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _expand(topic: "Topic", method: str | None) -> str:
    from discovery.services import starting

    before = topic.rounds.count()
    console.run(starting.next_round(topic, by=None, method=method, foreground=True))
    round = topic.rounds.all()[before:].first()
    return f"Round {round.number} has {round.size} candidates." if round else "No new article was found."


def _topic(project: "Project", name: str) -> "Topic":
    topics = list(project.topics.all())
    found = [topic for topic in topics if name == str(topic.number)] or [
        topic for topic in topics if name in (topic.name_zh, topic.name_en, topic.external_id)
    ]
    if len(found) != 1:
        raise UserError("%(name)s does not name one topic of this project. Give the topic's number.", name=name)
    return found[0]
