"""The names and passwords on sign-in cards.

A password is stored nowhere. It is derived from a salt and from a key that only the organiser's form holds, so a
form that is sent twice shows the same cards twice, and not a second set that spoils the first.
"""

import copy
import hashlib
import re
import secrets
from typing import NamedTuple

from django.contrib.auth.hashers import PBKDF2PasswordHasher, get_hasher
from django.utils.crypto import salted_hmac

from games.common.refusals import Refused

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
# A password of 59 random bits needs little stretching, and the usual amount would take a minute for a class.
# Django hashes it again in full at the first sign-in.
_ITERATIONS = 10_000
_ADJECTIVES = """amber bold brave bright calm clever cosmic eager fair gentle glad golden happy jolly keen kind lively
    lucky merry mighty noble polar proud quick rapid royal silver snowy sunny swift wise witty"""
_ANIMALS = """badger bison crane dolphin eagle falcon finch fox gecko heron ibis jaguar koala lark lemur lion llama
    lynx moose newt orca otter owl panda puffin raven robin seal swan tiger wolf zebra"""


class Secret(NamedTuple):
    salt: str
    hashed: str


def new_key() -> str:
    return secrets.token_hex(16)


def batch_of(key: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", key):
        raise Refused("bad_request", "This form is damaged. Reload the page and try again.", 400)
    return hashlib.sha256(key.encode()).hexdigest()


def password_of(key: str, salt: str) -> str:
    digest = salted_hmac("sign-in card", key + salt, algorithm="sha256").digest()
    letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:12])
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"


def new_secret(key: str) -> Secret:
    hasher = copy.copy(get_hasher())
    if isinstance(hasher, PBKDF2PasswordHasher):
        hasher.iterations = _ITERATIONS
    salt = secrets.token_hex(16)
    return Secret(salt, hasher.encode(password_of(key, salt), hasher.salt()))


def new_name() -> str:
    """It says nothing of the real name, which classmates and other pages are not shown."""
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective}-{animal}-{100 + secrets.randbelow(900)}"
