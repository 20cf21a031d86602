"""Static files under one prefix that changes with their contents.

Browsers may then keep them for ever, and ES modules import each other by plain relative paths.
Under `runserver` they are served from their sources instead, so that an edit shows on the next page load.
"""

import gzip
import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.files.storage import Storage
from servestatic import ServeStaticASGI


def _found() -> list[tuple[str, Storage]]:
    return [entry for finder in finders.get_finders() for entry in finder.list([])]


@cache
def _sources() -> dict[str, Path]:
    return {name: Path(storage.path(name)) for name, storage in _found()}


@cache
def static_prefix() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_sources().items()):
        digest.update(name.encode() + path.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}/"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        prefix = settings.STATIC_URL if settings.HANOI_LIVE_STATIC else static_prefix()
        return f"{prefix}{name}"


def with_static_files(pages: Any) -> Any:
    """An ASGI application that serves the static files, and leaves the rest to `pages`."""
    if not settings.HANOI_LIVE_STATIC:
        return ServeStaticASGI(pages, _gathered(), static_prefix(), immutable_file_test="")
    application = ServeStaticASGI(pages, autorefresh=True, add_headers_function=_forbid_copies)
    for folder in {storage.path("") for _, storage in _found()}:
        application.add_files(folder, settings.STATIC_URL)
    return application


def _forbid_copies(headers: Headers, path: str, url: str) -> None:
    headers["Cache-Control"] = "no-store"


def _gathered() -> Path:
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
