"""The product's settings, in a throwaway home. DATABASE_URL chooses the database, as it does for users."""

import atexit
import os
import shutil
import tempfile

os.environ["CLTC_HOME"] = tempfile.mkdtemp(prefix="cltc-tests-")
atexit.register(shutil.rmtree, os.environ["CLTC_HOME"], ignore_errors=True)

from cltc.settings import *  # noqa: E402, F403
from cltc.settings import CLTC_HOME, DATABASES, SQLITE  # noqa: E402

ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1"]
CELERY_BROKER_URL = "memory://"
CLTC_PROCESSES = 1
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SQLITE["TEST"] = {"NAME": CLTC_HOME / "test.sqlite3"}  # A file, so that threads wait for each other as users' do.
WHITENOISE_AUTOREFRESH = True  # Or each test client would list every static file.
DATABASES["default"]["CONN_MAX_AGE"] = 0
