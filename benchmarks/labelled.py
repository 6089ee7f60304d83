"""Fill the open site with labelled projects, for timing only.

The paper's shape is 180,000 articles, 150 topics of 1,000 candidates, and 300,000 simulated labels by twelve
annotators, with their history. Every round is submitted, and four in five differences are decided. Articles that the
site already has are used as they are. Otherwise they are inserted directly, and cannot be searched.
"""

import datetime
import random
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from benchmarks import inputs

if TYPE_CHECKING:
    from django.db.models import Model

    from annotation.models import Member, Project, Round, Topic

PROJECT = "Benchmark"
PASSWORD = "correct horse battery"
ARTICLES, TOPICS, ROUND_SIZE, ANNOTATORS = 180_000, 150, 1000, 12
KEYWORDS = {"zh": ["市场", "公司", "经济", "发展", "政府"], "en": ["market", "company", "price", "government", "bank"]}


class Shape(NamedTuple):
    name: str
    topics: int
    rounds: int
    """Of each topic."""
    round_size: int


def fill(scale: float = 1.0) -> "Project":
    """Return the project of the paper's shape, making it first if need be."""
    from corpus.models import Article

    if not Article.objects.exists():
        _add_articles(max(ROUND_SIZE, round(ARTICLES * scale)))
    return project_of(Shape(PROJECT, max(1, round(TOPICS * scale)), 1, ROUND_SIZE))


def project_of(shape: Shape) -> "Project":
    """Return the project, making it first if need be. Its accounts are `supervisor` and `annotator-1` to `-12`."""
    from django.contrib.auth.hashers import make_password
    from django.contrib.auth.models import User
    from django.db import connection, transaction

    from annotation.models import Project, Role
    from annotation.services import members, projects
    from corpus.models import Article

    if project := Project.objects.filter(name=shape.name).first():
        return project
    chance = random.Random(shape.name)
    with transaction.atomic():
        password = make_password(PASSWORD)
        names = ["supervisor", *(f"annotator-{number + 1}" for number in range(ANNOTATORS))]
        users = [User.objects.update_or_create(username=name, defaults={"password": password})[0] for name in names]
        project = projects.create(shape.name, supervisor=users[0])
        team = [members.add(project, user, Role.ANNOTATOR) for user in users[1:]]
        articles = list(Article.objects.order_by("pk").values_list("pk", "lang"))
        for number in range(shape.topics):
            partner = number + 1 + number // ANNOTATORS % (ANNOTATORS - 1)
            pair = [team[number % ANNOTATORS], team[partner % ANNOTATORS]]
            topic, related = _add_topic(project), chance.uniform(0.3, 0.85)
            chosen = chance.sample(articles, min(shape.rounds * shape.round_size, len(articles)))
            for start in range(0, len(chosen), shape.round_size):
                _label(_add_round(topic, chosen[start : start + shape.round_size]), pair, users[0].pk, related, chance)
    if connection.vendor == "postgresql":  # It would do this by itself, given time. SQLite gathers no statistics.
        connection.cursor().execute("VACUUM ANALYZE")
    return project


def add_round(project: "Project", articles: Sequence[tuple[int, str]]) -> "Round":
    """Add a topic with one round of these (primary key, language) articles, and nobody assigned."""
    return _add_round(_add_topic(project), articles)


def _add_topic(project: "Project") -> "Topic":
    from annotation.services import topics

    number = project.topics.count() + 1
    names = {"name_zh": f"主题{number}", "name_en": f"Topic {number}"}
    return topics.create(
        project, scope="Markets and companies.", **names, keywords_zh=KEYWORDS["zh"], keywords_en=KEYWORDS["en"]
    )


def _add_round(topic: "Topic", articles: Sequence[tuple[int, str]]) -> "Round":
    from annotation.models import Candidate

    number = topic.rounds.count() + 1
    kind, origins = ("first", ("cluster", "keywords")) if number == 1 else ("expansion", ("feedback", "keywords"))
    added = topic.rounds.create(number=number, kind=kind, scope=topic.scope, seats=2, size=len(articles), seed=topic.pk)
    rows = [(pk, lang, place, origins[place % 2]) for place, (pk, lang) in enumerate(articles)]
    blank = {"copies": "[]", "links": "[]", "status": "open", "votes": "", "basis": "", "final": ""}
    _insert(Candidate, "article_id lang position origin", rows, round_id=added.pk, topic_id=topic.pk, **blank)
    return added


def _add_articles(count: int) -> None:
    import xxhash
    from django.db import transaction

    from corpus.models import Article, Batch

    def row(article: inputs.Article) -> tuple[Any, ...]:
        text, (source, day) = "\n".join(article.paragraphs), article.id.partition(".")[0].rsplit("_", 1)
        date, digest = str(datetime.date.fromisoformat(day)), xxhash.xxh128_hexdigest(text.encode())
        return article.id, article.id, article.lang, date, source, digest, article.title, text

    columns = "uid original_id lang date source text_hash title text"
    with transaction.atomic():
        batch = Batch.objects.create(name=PROJECT)
        _insert(Article, columns, map(row, inputs.articles(count)), batch_id=batch.pk, type="story", extra="{}")


def _label(round: "Round", pair: Sequence["Member"], supervisor_id: int, related: float, chance: random.Random) -> None:
    from django.db import connection
    from django.utils import timezone

    from annotation.models import Assignment, Decision, Event, Label
    from annotation.services import finals

    def new_id() -> str:
        return f"{chance.getrandbits(128):032x}"

    truth = {pk: "Y" if chance.random() < related else "N" for pk in round.candidates.values_list("pk", flat=True)}
    start = timezone.now() - datetime.timedelta(days=chance.uniform(1, 60))
    times = [
        connection.ops.adapt_datetimefield_value(start + datetime.timedelta(seconds=9 * n)) for n in range(len(truth))
    ]
    event = {"round_id": round.pk, "note": "", "refusal": ""}
    labels: dict[int, dict[int, str]] = {pk: {} for pk in truth}
    for member in pair:
        seat = Assignment.objects.create(round=round, member=member, state="submitted", submitted_at=timezone.now())
        for pk, value in truth.items():
            labels[pk][member.pk] = value if chance.random() < 0.88 else chance.choice("YYNNUI")
        given = [(pk, labels[pk][member.pk], new_id(), at) for pk, at in zip(truth, times, strict=True)]
        _insert(Label, "candidate_id value version saved_at", given, assignment_id=seat.pk, note="")
        by_whom = {"actor_id": member.user_id, "assignment_id": seat.pk}
        _insert(Event, "candidate_id value write_id at", given, kind="label", **by_whom, **event)

    differing = [pk for pk in truth if len(set(labels[pk].values())) > 1]
    decided = [(pk, truth[pk], new_id(), times[-1]) for pk in differing if chance.random() < 0.8]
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
    """Insert rows, with the same `constants` in each."""
    from corpus import bulk

    remaining = iter(rows)
    while chunk := [(*row, *constants.values()) for row in islice(remaining, 1000)]:
        bulk.insert(model, [*columns.split(), *constants], chunk)
