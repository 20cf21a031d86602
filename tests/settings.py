"""The real settings, with a data folder of their own and a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["HANOI_DATA_DIR"] = tempfile.mkdtemp(prefix="hanoi-tests-")
atexit.register(shutil.rmtree, os.environ["HANOI_DATA_DIR"], ignore_errors=True)

from hanoi_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# pytest-django assumes this only for Django's own SQLite backend.
if DATABASES["default"]["ENGINE"] == "hanoi_site.sqlite":  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
