import asyncio
import resource
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.wire.host import open_host, until
from tests.wire.player import Player


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
async def test_a_disk_with_no_room_refuses_the_press_and_the_same_button_works_later(host, alice):
    await alice.reach_mid_hand()
    before, (_, most) = alice.sight, resource.getrlimit(resource.RLIMIT_FSIZE)
    used = host.database.with_name("upcard.db-wal").stat().st_size
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (used, most))
    [refusal] = (await alice.press("Stand")).private
    assert refusal.startswith("The bot's disk is full, so nothing changed.")
    assert alice.sight == before

    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (most, most))
    await alice.press("Stand")
    assert (alice.sight.over, alice.sight.hands) == (True, before.hands)


async def test_a_failing_disk_stops_the_bot(compiled, tmp_path):
    async with open_host(tmp_path) as host:
        alice = Player(host.discord)
        await host.start()
        await alice.sit(pictures=False)
        # The bot notes its message after answering, and that write must not come after the damage.
        await until(lambda: host.stored("SELECT 1 FROM tables WHERE message NOT NULL"))
        with closing(sqlite3.connect(host.database, isolation_level=None)) as db:
            [(page,)] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'tables'")
            await until(lambda: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall() == [(0, 0, 0)])
        with host.database.open("r+b") as file:
            file.seek(4096 * (page - 1))
            file.write(b"\xff" * 4096)
        assert "disk failed" in (await alice.press()).private[0]
        assert await asyncio.wait_for(host.process.wait(), 5) == 1
    assert host.log.read_text().endswith("The disk failed in mid-write, so check it and start the bot again.\n")
