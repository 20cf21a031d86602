"""The real settings, but hundreds of players can sign up in a second."""

from hanoi_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
