import pytest
from click.testing import CliRunner
from django.contrib.auth.models import User

from annotation import commands
from annotation.models import Project
from annotation.services import accounts
from corpus.models import Article


@pytest.fixture
def run(db, monkeypatch):
    monkeypatch.setattr(commands, "open_site", lambda: None)
    return lambda command, *args, input=None: CliRunner().invoke(command, args, input=input)


def test_a_script_gets_only_the_generated_password_on_standard_output(run):
    result = run(commands.user, "add", "admin-1", "--admin")
    user = User.objects.get()
    assert user.is_superuser
    assert user.check_password(result.stdout.removesuffix("\n"))


def test_a_piped_password_keeps_its_spaces(run):
    assert run(commands.user, "add", "annotator-1", "--password-stdin", input=" two words \r\n").stdout == ""
    assert User.objects.get().check_password(" two words ")


def test_reset_and_token(run, cast):
    password = run(commands.user, "reset", "admin").stdout.strip()
    assert User.objects.get(username="admin").check_password(password)
    assert accounts.use_token(run(commands.user, "token", "admin").stdout.strip()).user == cast.admin


def test_project_create_says_what_the_dates_leave_out(run, cast, articles):
    Article.objects.filter(uid__in=["T00", "T11"]).update(date=None)
    result = run(
        commands.project_create, "July", "--to", "2004-07-05", "--source", "TEST", "--annotator", "annotator-1"
    )
    assert "2 Chinese and 2 English" in result.stderr
    assert "leaves out 2 undated" in result.stderr
    assert Project.objects.get().members.get().user == cast.first


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--source", "TEST", "--source", "TSET"], "No article has the source TSET"),
        (["--type", "advert"], "No article has the type advert"),
        (["--from", "2010-01-01"], "No article fits"),
        (["--from", "2004-07-02", "--to", "2004-07-01"], "first date is after"),
        (["--supervisor", "nobody"], "no account called nobody"),
    ],
)
def test_a_mistaken_selection_creates_nothing(run, articles, options, complaint):
    assert complaint in str(run(commands.project_create, "July", *options).exception)
    assert not Project.objects.exists()
