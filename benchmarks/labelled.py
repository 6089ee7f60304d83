"""Fill the store that CLTC_HOME and DATABASE_URL name with a labelled project of the paper's size, for timing only.

python -m benchmarks.labelled [--scale 0.1]

At scale 1: 180,000 articles, 150 topics of 1,000 candidates, and 300,000 simulated labels by twelve annotators, with
their history. Every round is submitted, and four in five differences are decided. Articles that the store already has
are used as they are. Otherwise they are inserted directly, and `cltc reindex` makes them searchable.
"""

import argparse
import datetime
import os
import random
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from benchmarks import inputs

if TYPE_CHECKING:
    from django.db.models import Model

    from annotation.models import Member, Project, Round

PROJECT = "Benchmark"
PASSWORD = "correct horse battery"
ARTICLES, TOPICS, ROUND_SIZE, ANNOTATORS = 180_000, 150, 1000, 12
KEYWORDS = {"zh": ["市场", "公司", "经济", "发展", "政府"], "en": ["market", "company", "price", "government", "bank"]}


def fill(scale: float = 1.0) -> "Project":
    """Return the project, making it first if need be. Its accounts are `supervisor` and `annotator-1` to `-12`."""
    from django.contrib.auth.hashers import make_password
    from django.contrib.auth.models import User
    from django.db import connection, transaction

    from annotation.models import Project, Role
    from annotation.services import members, projects
    from corpus.models import Article

    if project := Project.objects.filter(name=PROJECT).first():
        return project
    chance = random.Random(1)
    with transaction.atomic():
        if not Article.objects.exists():
            _add_articles(max(ROUND_SIZE, round(ARTICLES * scale)))
        password = make_password(PASSWORD)
        names = ["supervisor", *(f"annotator-{number + 1}" for number in range(ANNOTATORS))]
        users = [User.objects.update_or_create(username=name, defaults={"password": password})[0] for name in names]
        project = projects.create(PROJECT, supervisor=users[0])
        team = [members.add(project, user, Role.ANNOTATOR) for user in users[1:]]
        articles = list(Article.objects.order_by("pk").values_list("pk", "lang"))
        for number in range(max(1, round(TOPICS * scale))):
            added = add_round(project, chance.sample(articles, min(ROUND_SIZE, len(articles))))
            _label(
                added,
                [team[number % ANNOTATORS], team[(number + 1 + number // ANNOTATORS % 11) % ANNOTATORS]],
                users[0].pk,
                chance,
            )
    if connection.vendor == "postgresql":  # It would gather statistics by itself, given time. SQLite never does.
        connection.cursor().execute("ANALYZE")
    return project


def add_round(project: "Project", articles: Sequence[tuple[int, str]]) -> "Round":
    """Add a topic with one round of these (primary key, language) articles, and nobody assigned."""
    from annotation.models import Candidate
    from annotation.services import topics

    number = project.topics.count() + 1
    names = {"name_zh": f"主题{number}", "name_en": f"Topic {number}"}
    topic = topics.create(
        project, scope="Markets and companies.", **names, keywords_zh=KEYWORDS["zh"], keywords_en=KEYWORDS["en"]
    )
    added = topic.rounds.create(number=1, kind="first", scope=topic.scope, seats=2, size=len(articles), seed=number)
    rows = [(pk, lang, place, ("cluster", "keywords")[place % 2]) for place, (pk, lang) in enumerate(articles)]
    blank = {"copies": "[]", "links": "[]", "status": "open", "votes": "", "final": ""}
    _insert(Candidate, "article_id lang position origin", rows, round_id=added.pk, topic_id=topic.pk, **blank)
    return added


def _add_articles(count: int) -> None:
    import xxhash

    from corpus.models import Article, Batch

    def row(article: inputs.Article) -> tuple[Any, ...]:
        text, (source, day) = "\n".join(article.paragraphs), article.id.partition(".")[0].rsplit("_", 1)
        digest = xxhash.xxh128_hexdigest(text.encode())
        return (
            article.id,
            article.id,
            article.lang,
            str(datetime.date.fromisoformat(day)),
            source,
            digest,
            article.title,
            text,
        )

    batch = Batch.objects.create(name=PROJECT)
    columns = "uid original_id lang date source text_hash title text"
    _insert(Article, columns, map(row, inputs.articles(count)), batch_id=batch.pk, type="story", extra="{}")


def _label(round: "Round", pair: Sequence["Member"], supervisor_id: int, chance: random.Random) -> None:
    from django.db import connection
    from django.utils import timezone

    from annotation.models import Assignment, Decision, Event, Label
    from annotation.services import finals

    def new_id() -> str:
        return f"{chance.getrandbits(128):032x}"

    related = chance.uniform(0.3, 0.85)
    truth = {pk: "Y" if chance.random() < related else "N" for pk in round.candidates.values_list("pk", flat=True)}
    start = timezone.now() - datetime.timedelta(days=chance.uniform(1, 60))
    times = [
        connection.ops.adapt_datetimefield_value(start + datetime.timedelta(seconds=9 * n)) for n in range(len(truth))
    ]
    event = {"round_id": round.pk, "note": "", "refusal": ""}
    for member in pair:
        seat = Assignment.objects.create(round=round, member=member, state="submitted", submitted_at=timezone.now())
        given = [
            (pk, value if chance.random() < 0.88 else chance.choice("YYNNUI"), new_id(), at)
            for (pk, value), at in zip(truth.items(), times, strict=True)
        ]
        _insert(Label, "candidate_id value version saved_at", given, assignment_id=seat.pk, note="")
        _insert(
            Event,
            "candidate_id value write_id at",
            given,
            kind="label",
            actor_id=member.user_id,
            assignment_id=seat.pk,
            **event,
        )

    labels = finals.labels_by_candidate(round)
    decided = [
        (pk, truth[pk], new_id(), times[-1])
        for pk in truth
        if len(set(labels[pk].values())) > 1 and chance.random() < 0.8
    ]
    with_basis = [(*row, finals.basis(labels[row[0]])) for row in decided]
    _insert(
        Decision, "candidate_id value version saved_at basis", with_basis, reason="", by_id=supervisor_id, stale=False
    )
    _insert(Event, "candidate_id value write_id at", decided, kind="decision", actor_id=supervisor_id, **event)
    # Not `finals.review`: its signal would queue an expansion for every topic.
    round.reviewable, round.first_reviewable_at = True, timezone.now()
    round.save()
    finals.settle(round)


def _insert(model: "type[Model]", columns: str, rows: Iterable[Sequence[Any]], **constants: Any) -> None:
    """Insert rows several times faster than `bulk_create`, which builds an object for each."""
    from django.db import connection

    names = [*columns.split(), *constants]
    statement = f"INSERT INTO {model._meta.db_table} ({', '.join(map(connection.ops.quote_name, names))}) VALUES "
    gaps = f"({', '.join(['%s'] * len(names))})"
    remaining = iter(rows)
    while chunk := list(islice(remaining, 1000)):
        values = [value for row in chunk for value in (*row, *constants.values())]
        connection.cursor().execute(statement + ", ".join([gaps] * len(chunk)), values)


if __name__ == "__main__":
    from jobs.console import open_site

    parser = argparse.ArgumentParser(description="Fill the store with a labelled project, and print its id.")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full size")
    scale = parser.parse_args().scale
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cltc.settings")
    open_site()
    print(fill(scale).pk)
