"""Connections that one request hands on to the next."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from hanoi_site.sqlite.base import DatabaseWrapper

pytestmark = pytest.mark.django_db


@pytest.fixture
def new_wrapper(tmp_path, cleanup):
    class Sharing(DatabaseWrapper):
        pass

    Sharing.begin_sharing()
    path = tmp_path / "shared.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)"
        )

    def connected():
        wrapper = Sharing(connection.settings_dict | {"NAME": path, "OPTIONS": {}}, "sharing")
        wrapper.connect()
        cleanup.callback(wrapper.connection.close)
        return wrapper

    return connected


def test_a_connection_that_is_handed_on_sees_later_writes(new_wrapper):
    first, writer = new_wrapper(), new_wrapper()
    raw, half_read = first.connection, first.cursor()
    half_read.execute("SELECT n FROM t").fetchone()
    first.close()
    writer.cursor().execute("INSERT INTO t VALUES (4)")
    second = new_wrapper()
    assert second.connection is raw
    assert second.cursor().execute("SELECT COUNT(*) FROM t").fetchone() == (4,)


def test_one_in_a_transaction_is_not_handed_on(new_wrapper):
    first = new_wrapper()
    first.cursor().execute("BEGIN"), first.cursor().execute("DELETE FROM t")
    first.close()
    assert new_wrapper().cursor().execute("SELECT COUNT(*) FROM t").fetchone() == (3,)
