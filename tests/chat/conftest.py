import logging

import pytest

from bot.store.audit import audit_file
from tests.chat.club import open_club


@pytest.fixture
async def club(compiled, own_database, caplog):
    """Every test also shows that nothing was logged as an error, and that the books balance at its end."""
    async with open_club(own_database) as club:
        yield club
        club.env.raise_errors()
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
    assert await audit_file(own_database) == []
