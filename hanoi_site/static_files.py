"""Static files under one prefix that changes with their contents.

Browsers may then keep them for ever, and ES modules import each other by plain relative paths.
"""

import gzip
import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def _sources() -> dict[str, Path]:
    found = (entry for finder in finders.get_finders() for entry in finder.list([]))
    return {name: Path(storage.path(name)) for name, storage in found}


@cache
def static_prefix() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_sources().items()):
        digest.update(name.encode() + path.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}/"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{static_prefix()}{name}"


def gathered_static() -> Path:
    """A folder of every static file and its compressed twin, made once for each version."""
    folder: Path = settings.HANOI_DATA_DIR / static_prefix().strip("/")
    if folder.exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
    for name, path in _sources().items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, draft / name)
        if path.suffix in (".css", ".js", ".svg"):
            (draft / f"{name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    try:
        draft.rename(folder)
    except OSError:
        shutil.rmtree(draft)  # Another worker was quicker.
    return folder
