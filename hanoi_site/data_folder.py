"""The folder that holds the SQLite file and the generated secret."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

DATABASE_FILE = "hanoi.sqlite3"
SECRET_FILE = "secret_key"
_ROOT = Path(__file__).resolve().parent.parent  # The checkout, or an installed copy's site-packages.


def data_folder() -> Path:
    folder = Path(os.environ.get("HANOI_DATA_DIR") or _default_folder())
    folder = folder.expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def warn_of_unused_data() -> None:
    """Release 0.1.0 used the user's folder in a checkout too, and its data must not seem to have vanished."""
    ours, theirs = _default_folder(), _users_folder()
    if os.environ.get("HANOI_DATA_DIR") or ours.resolve() == theirs.resolve():
        return
    # With a database elsewhere, the folder still holds the secret that signs its sessions.
    if (theirs / (SECRET_FILE if os.environ.get("DATABASE_URL") else DATABASE_FILE)).exists():
        print(
            f"This checkout uses {ours}, not the data in {theirs}.\n"
            "Set HANOI_DATA_DIR to the one that you want, or see Upgrading in docs/hosting.md.",
            file=sys.stderr,
        )


def _default_folder() -> Path:
    is_checkout = (_ROOT / "manage.py").is_file() and (_ROOT / "pyproject.toml").is_file()
    return _ROOT / "data" if is_checkout else _users_folder()


def _users_folder() -> Path:
    return platformdirs.user_data_path("hanoi-challenge")


def stored_secret(folder: Path) -> str:
    path = folder / SECRET_FILE
    if not path.exists():
        # Linked into place whole, so that two processes that start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
