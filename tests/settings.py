"""The site's settings, pointed at a throwaway data folder and a database of this run's own."""

import os
import secrets
import tempfile
from pathlib import Path

RUN = secrets.token_hex(6)
# Only named here: tests/postgres.py makes it when a test first needs the database.
os.environ["MELESTRA_DATA_DIR"] = str(Path(tempfile.gettempdir(), f"melestra-test-{RUN}"))

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATABASES, INSTALLED_APPS  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": f"test_melestra_{RUN}"}
INSTALLED_APPS = [*INSTALLED_APPS, "tests.emptying"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would list every static file as it starts.
WHITENOISE_AUTOREFRESH = True
