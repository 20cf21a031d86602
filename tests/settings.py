"""The real settings, with a data folder of their own and a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["HANOI_DATA_DIR"] = tempfile.mkdtemp(prefix="hanoi-tests-")
atexit.register(shutil.rmtree, os.environ["HANOI_DATA_DIR"], ignore_errors=True)

from hanoi_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
