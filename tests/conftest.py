import gc
import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from tests.harness.server import Server
from tests.harness.sockets import Socket

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

POSTGRES = os.environ.get("DATABASE_URL", "")
# Tests play faster than people do, and all from one address.
LENIENT = {
    "countdown_seconds": 0.2,
    "max_human_pace": 1e9,
    "min_human_jitter": 0,
    "signups_per_hour": 10_000,
    "guests_per_hour": 10_000,
}


def pytest_collection_modifyitems(items):
    """The engine's tests run last: they never wait for a server, so they keep every core busy to the end."""
    items.sort(key=lambda item: item.path.parent.name == "hanoi")


def pytest_collection_finish():
    """Thousands of tests and all their modules live to the end, and each full collection would search them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def blank_server():
    """Never started: each real server begins as a copy of its data."""
    with closing(Server(postgres=POSTGRES)) as blank:
        blank.prepared().shell(
            "from games.accounts.models import Player\n"
            "from tests.harness.client import PASSWORD\n"
            "Player.objects.create_superuser('admin', password=PASSWORD)"
        )
        yield blank


@pytest.fixture(scope="session")
def server(blank_server):
    """Shared by tests, which keep apart by making their own players and rooms."""
    with Server(postgres=POSTGRES, like=blank_server, spectator_delay_seconds=1, **LENIENT) as shared:
        yield shared
        errors = [entry for entry in shared.log() if entry["level"] in ("error", "critical")]
        assert [entry for entry in errors if "/readyz" not in entry["message"]] == []


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_server(blank_server, cleanup):
    def start(*arguments, **options):
        return cleanup.enter_context(
            Server(*arguments, postgres=POSTGRES, like=blank_server, **(LENIENT | options))
        )

    return start


@pytest.fixture
def connect(cleanup):
    return lambda client, path, **options: cleanup.enter_context(closing(Socket(client, path, **options)))
