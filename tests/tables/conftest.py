import pytest

from bot.casino import services
from bot.store.audit import audit_file
from tests.tables.evening import Evening, SteppedAlarms


@pytest.fixture
def seed():
    return 1


@pytest.fixture
async def evening(compiled, own_database, monkeypatch, seed):
    monkeypatch.setattr(services, "Alarms", SteppedAlarms)
    evening = Evening(own_database, seed)
    await evening.open()
    try:
        yield evening
        assert await audit_file(own_database) == []
    finally:
        await evening.close()
