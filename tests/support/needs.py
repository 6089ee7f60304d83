import os

import pytest


def need(found, what):
    """Return `found`. Without it a test skips, except in CI, where that would hide the test."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
    return found
