"""Schemathesis sends generated requests to every route of the schema.

CLTC_FUZZ_EXAMPLES=100 makes a longer run, and CLTC_FUZZ_PHASES=coverage,fuzzing also tries every boundary value.
"""

import os
import subprocess
import sys

import pytest
from django.core.management import call_command

from annotation import access
from annotation.services import accounts, invitations
from corpus.search import indexer
from tests.support.cast import assignment_of, label, member, new_round

# The generator reuses the usernames that it is told, and would make the admin an annotator: that route goes last.
MEMBERS = "/api/projects/{project_id}/members/"


@pytest.mark.once
def test_the_schema_is_valid_and_describes_every_route(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/projects/{project_id}/assign/" in (tmp_path / "schema.yaml").read_text()


@pytest.fixture
def ids(cast, project, topic, first_round, articles):
    """Path parameters that exist, so that requests get past the 404 to the code behind it."""
    indexer.rebuild()
    label(first_round, cast.first, "YYNUIY")
    label(first_round, cast.second, "YNNYIN")
    return {
        "project_id": project.pk,
        "topic_id": topic.pk,
        "round_id": first_round.pk,
        "assignment_id": assignment_of(new_round(topic, articles[6:9]), cast.first).pk,
        "member_id": member(project, cast.third).pk,
        "invitation_id": invitations.invite(project, "annotator", by=cast.admin)[0].pk,
        "user_id": cast.outsider.pk,
        "token_id": accounts.issue_token(cast.admin, "Spare")[0].pk,
        "article_id": articles[0].pk,
        "batch_id": articles[0].batch_id,
    }


@pytest.fixture
def fuzz(live_server, ids, tmp_path):
    config = tmp_path / "schemathesis.toml"
    config.write_text("[parameters]\n" + "".join(f'"path.{name}" = {pk}\n' for name, pk in ids.items()))

    def fuzz(user, *filters):
        token = accounts.issue_token(user, "Fuzzing")[1]
        options = [
            f"--header=Authorization: Bearer {token}",
            "--header=Connection: close",  # Django's test server takes what a request left unread for the next one.
            "--checks=not_a_server_error,response_schema_conformance",
            f"--phases={os.environ.get('CLTC_FUZZ_PHASES', 'fuzzing')}",
            f"--max-examples={os.environ.get('CLTC_FUZZ_EXAMPLES', '4')}",
            *("--generation-deterministic", "--no-shrink", "--max-redirects=0", "--suppress-health-check=all"),
        ]
        command = [sys.executable, "-m", "schemathesis.cli", "--config-file", config, "run"]
        run = subprocess.run(
            [*command, f"{live_server}/api/schema/", *options, *filters], cwd=tmp_path, capture_output=True, text=True
        )
        assert run.returncode == 0, run.stdout + run.stderr
        assert accounts.use_token(token), "the run shut itself out, and proved nothing from there on"

    return fuzz


def test_no_request_causes_a_server_error(fuzz, cast, project):
    fuzz(cast.first, "--include-path-regex=^/api/my/")
    fuzz(cast.admin, f"--exclude-path={MEMBERS}", "--exclude-path=/api/schema/")
    assert project in access.supervised_projects(cast.admin)
    fuzz(cast.admin, f"--include-path={MEMBERS}")
