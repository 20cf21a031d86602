"""The folder that holds the SQLite file and the generated secret."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

DATABASE_FILE = "hanoi.sqlite3"
SECRET_FILE = "secret_key"


def data_folder() -> Path:
    folder = Path(os.environ.get("HANOI_DATA_DIR") or platformdirs.user_data_dir("hanoi-challenge"))
    folder = folder.expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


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
