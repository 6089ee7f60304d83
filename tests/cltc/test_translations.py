"""The Chinese catalogue, against the messages in the source. `make messages` adds those that it lacks."""

import os
import re
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support.needs import need
from tests.support.site import ROOT

pytestmark = pytest.mark.once

CATALOGUE = "locale/zh_Hans/LC_MESSAGES/django.po"
# Python's %(name)s, %d and %%, the scripts' {count}, and HTML tags.
GAP = re.compile(r"%\(\w+\)[.\d]*[a-z]|%[%ds]|\{\w+\}|</?\w+[^>]*>")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(str(ROOT / CATALOGUE))


def messages(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def gaps(text):
    return set(GAP.findall(text))


def test_the_catalogue_has_exactly_the_messages_of_the_source(catalogue, tmp_path):
    need(shutil.which("xgettext"), "gettext")
    # Extracting writes beside the templates and into locale/, so it runs in a copy.
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "import", "*.po"))
    subprocess.run(
        [sys.executable, "manage.py", "makemessages", "--locale", "zh_Hans"],
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(source), "CLTC_HOME": str(tmp_path / "home")},
        check=True,
    )
    assert messages(catalogue) == messages(polib.pofile(str(source / CATALOGUE)))


def test_no_translation_is_empty_or_fuzzy(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_translations_keep_their_gaps(catalogue):
    # Chinese has one form for any number, which stands for the English plural.
    pairs = [(entry.msgid_plural or entry.msgid, entry.msgstr_plural.get(0, entry.msgstr)) for entry in catalogue]
    assert [(english, chinese) for english, chinese in pairs if gaps(english) != gaps(chinese)] == []
