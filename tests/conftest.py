import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.shell import Terminal

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Walking through every imported module again and again would take a twentieth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def compiled():
    """Compile the numeric code before a test that could otherwise time out waiting for it."""
    from bot.casino.lab.warm_up import warm_up

    warm_up()


@pytest.fixture(autouse=True)
def own_database(tmp_path, monkeypatch):
    """No test may touch the database, the token or the `.env` of whoever runs it."""
    for name in [name for name in os.environ if name.startswith(("UPCARD_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UPCARD_DB", str(tmp_path / "upcard.db"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "upcard.db"


@pytest.fixture
def upcard(capsys, monkeypatch):
    return Terminal(capsys, monkeypatch)
