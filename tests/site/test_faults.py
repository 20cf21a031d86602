"""The fault drill of `make faults`, with fewer racers."""

from contextlib import closing

import pytest

from tests.harness import faults
from tests.harness.services import Postgres

pytestmark = pytest.mark.services


def test_on_sqlite():
    assert faults.run(8, None) == []


def test_on_postgres_and_redis():
    with closing(Postgres()) as cluster:
        assert faults.run(8, cluster) == []
