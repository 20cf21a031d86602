"""A backup is a zip of the SQLite database and the generated secret."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from .data_folder import DATABASE_FILE, SECRET_FILE
from .preparation import claim_data_folder


def back_up(target: Path) -> None:
    """Safe while serving: the copy is one consistent moment."""
    database, secret = _database(), settings.HANOI_DATA_DIR / SECRET_FILE
    if not database.exists():
        raise CommandError(f"There is no database at {database}. Is HANOI_DATA_DIR right?")
    if target.exists():
        raise CommandError(f"{target} exists. Choose a new name.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy, draft = Path(scratch, DATABASE_FILE), Path(scratch, "backup.zip")
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, DATABASE_FILE)
            if secret.exists():
                archive.write(secret, SECRET_FILE)
        draft.chmod(0o600)
        draft.rename(target)


def restore(source: Path) -> Path | None:
    """Returns where the data that it replaced has been put."""
    database, folder = _database(), settings.HANOI_DATA_DIR
    with claim_data_folder(alone=True), tempfile.TemporaryDirectory(dir=database.parent) as scratch:
        try:
            with zipfile.ZipFile(source) as archive:
                archive.extractall(scratch, {DATABASE_FILE} | ({SECRET_FILE} & set(archive.namelist())))
            with closing(sqlite3.connect(Path(scratch, DATABASE_FILE))) as copy:
                copy.execute("SELECT count(*) FROM play_submission")
                if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("its database is damaged")
        except (zipfile.BadZipFile, zlib.error, KeyError, sqlite3.Error) as error:
            raise CommandError(f"{source} is not a whole backup ({error}). Nothing was changed.") from None
        kept = Path(tempfile.mkdtemp(prefix="replaced-", dir=folder)) if database.exists() else None
        if kept:
            for path in (*database.parent.glob(f"{database.name}*"), folder / SECRET_FILE):
                if path.exists():
                    shutil.move(path, kept)
        os.replace(Path(scratch, DATABASE_FILE), database)
        if Path(scratch, SECRET_FILE).exists():
            Path(scratch, SECRET_FILE).chmod(0o600)
            shutil.move(Path(scratch, SECRET_FILE), folder / SECRET_FILE)
    return kept


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(
            "This is for SQLite. For PostgreSQL use pg_dump and pg_restore, as docs/hosting.md shows."
        )
    return Path(connection.settings_dict["NAME"])
