import pytest

from bot.store.audit import audit_file
from tests.wire.host import open_host
from tests.wire.player import Player
from tests.wire.standin import TOKEN


@pytest.fixture
async def host(compiled, tmp_path, monkeypatch):
    """Every test also shows that the most talkative log holds no secret or traceback, and that the books balance."""
    monkeypatch.setenv("UPCARD_LOG_LEVEL", "DEBUG")
    monkeypatch.setenv("QUICK_START", "yes")
    async with open_host(tmp_path) as host:
        yield host
    if host.log.exists():
        assert [word for word in (TOKEN, "secret1", "nonce", "Traceback") if word in host.log.read_text()] == []
        assert await audit_file(host.database) == []


@pytest.fixture
async def alice(host):
    player = Player(host.discord)
    await host.start()
    await player.sit(pictures=False)
    return player
