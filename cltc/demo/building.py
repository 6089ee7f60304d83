"""Take the sample through the real pipeline, and leave a topic at each stage."""

import secrets
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Project, Role, Topic
from annotation.services import assignments, members, projects, staffing, topics
from cltc.demo.simulation import Simulation
from corpus.importing.services import import_paths
from discovery.models import Proposal
from discovery.services import evaluating, listing, options, proposals, starting
from jobs import running
from jobs.models import Job
from linking import services as linking
from releases.contents import Options as ReleaseOptions
from releases.services import archives

SAMPLE = Path(__file__).parent / "sample"
WIKI = "sample-wiki"
ADMIN, ANNOTATORS = "admin", ("annotator-1", "annotator-2")
GUIDELINES = """\
Label an article Y if it is mainly about the topic's scope, and N if it only mentions it or is about something nearby.
Use U when you cannot tell, and I for a text that cannot be judged.
These articles are fiction, written by a language model, and the labels that came with the demo are simulated.

文章主要内容在话题范围内，标 Y；只是提及，或内容仅仅相近，标 N。
拿不准时标 U，文本无法判读时标 I。
这些文章均由语言模型虚构，演示自带的标签是模拟生成的。"""


class Subject(NamedTuple):
    id: str
    """As the sample's qrels name it."""
    name_zh: str
    name_en: str
    scope: str


RIVERS = Subject("river-pollution", "河流污染", "River pollution", "River pollution and its cleanup. 河流污染及治理。")
RATES = Subject("interest-rates", "利率", "Interest rates", "Central bank rates and their effects. 央行利率及其影响。")
FLU = Subject("bird-flu", "禽流感", "Bird flu", "Bird flu, but not seasonal flu. 禽流感，不含季节性流感。")
FOOTBALL = Subject("football", "沿海杯足球赛", "Coastal Cup", "The Coastal Cup, and no other sport. 仅限沿海杯足球赛。")
SATELLITE = Subject("satellite", "卫星", "Satellites", "Building and launching satellites. 卫星的研制与发射。")


def build() -> dict[str, str]:
    """Fill an empty site, and return the passwords by user name."""
    passwords = {name: secrets.token_urlsafe(9) for name in (ADMIN, *ANNOTATORS)}
    for name, password in passwords.items():
        User.objects.create_user(name, password=password, is_superuser=name == ADMIN)
    admin = User.objects.get(username=ADMIN)
    project = _project(admin)
    _link_to_wiki(project, admin)
    starting.discovery(project, by=admin)
    _work()
    _leave_topics_at_each_stage(project, admin, Simulation(SAMPLE / "topics.qrels"))
    archives.start(project, ReleaseOptions(), by=admin)
    _work()
    evaluating.start(project, seeds=1, sweeps=True, by=admin)  # The workers take this up once they start.
    return passwords


def _project(admin: User) -> Project:
    import_paths([SAMPLE / "data"], name="Fictional sample")
    project = projects.create("Sample project", supervisor=admin)
    # Sized to the sample, which has ten articles a topic and language.
    project.cluster_target, project.expansion_target, project.guidelines = 3, 3, GUIDELINES
    project.save()
    options.update(project, round_size=16)
    for user in User.objects.filter(username__in=ANNOTATORS).order_by("username"):
        members.add(project, user, Role.ANNOTATOR)
    return project


def _link_to_wiki(project: Project, admin: User) -> None:
    pages = SimpleUploadedFile("wiki.jsonl", (SAMPLE / "wiki.jsonl").read_bytes())
    linking.start_build(WIKI, by=admin, uploads=[pages])
    _work()
    linking.choose(project, WIKI, titles_as_lexicon=True, by=admin)


def _leave_topics_at_each_stage(project: Project, admin: User, people: Simulation) -> None:
    for subject in (RIVERS, RATES):  # Finished.
        topic = _accept(project, subject, admin, people)
        while round := topic.rounds.filter(reviewable=False).first():
            people.finish(round, subject.id)
            people.decide(round, subject.id, admin)
            _work()

    # Differences wait for the supervisor.
    topic = _accept(project, FLU, admin, people)
    while round := topic.rounds.filter(reviewable=False).first():
        people.finish(round, FLU.id, {"name_zh": "禽流感疫情", "name_en": "Bird flu outbreak"})
        _work()

    # An expansion round that one annotator has begun and the other has submitted.
    topic = _accept(project, FOOTBALL, admin, people)
    people.finish(topic.rounds.get(), FOOTBALL.id)
    _work()
    begun, done = topic.rounds.get(number=2).assignments.order_by("member")
    people.label(begun, FOOTBALL.id, most=5)
    people.label(done, FOOTBALL.id)
    assignments.submit(done)

    # A first round that nobody has begun.
    _accept(project, SATELLITE, admin, people)

    # A topic made by hand, in place of its proposal, whose round has no annotators yet.
    proposals.reject(project, [_proposal_about(project, "typhoon", people).code])
    names = {"name_zh": "台风", "name_en": "Typhoons", "scope": "Typhoons and their damage. 台风及其灾情。"}
    topic = topics.create(project, keywords_zh=["台风", "暴雨"], keywords_en=["typhoon", "storm"], **names)
    starting.next_round(topic, by=admin)
    _work()


def _proposal_about(project: Project, subject_id: str, people: Simulation) -> Proposal:
    def on_subject(proposal: Proposal) -> int:
        return sum(len(people.members[subject_id] & set(uids)) for uids in listing.article_uids(proposal).values())

    return max(project.proposals.filter(topic=None), key=on_subject)


def _accept(project: Project, subject: Subject, admin: User, people: Simulation) -> Topic:
    code = _proposal_about(project, subject.id, people).code
    acceptance = proposals.Acceptance(code, subject.scope, subject.name_zh, subject.name_en)
    (topic,), _ = proposals.accept(project, [acceptance], staffing.annotators(project), by=admin)
    _work()
    return topic


def _work() -> None:
    """Do the workers' part, since they have not started yet."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        running.execute(job.pk)
