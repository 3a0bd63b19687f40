"""The whole casino, opened on one database file."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from bot.casino.alarms import Alarms
from bot.casino.amounts import HOUR
from bot.casino.backlog import Backlog
from bot.casino.challenges import Challenges
from bot.casino.floor import Floor, Publisher
from bot.casino.lab import Lab
from bot.casino.library import Library
from bot.casino.people import People
from bot.casino.pressure import Pressure
from bot.casino.proofs import SecretRandom
from bot.casino.records import Records
from bot.casino.tables import Tables
from bot.casino.workers import Workers
from bot.store import people, requests
from bot.store.database import open_store
from bot.store.sql import Sql


class Casino:
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.backlog = Backlog(floor)
        self.tables = Tables(floor, self.backlog)
        self.records = Records(floor)
        self.people = People(floor)
        self.library = Library(floor)
        self.lab = Lab(floor, self.records)
        self.challenges = Challenges(floor, self.library)

    async def resume(self) -> None:
        """Take up whatever the last process left: clocks, unpriced decisions, challenges and simulations."""
        await self.tables.resume()
        await self.challenges.closing.resume()
        self.backlog.wake()
        self.floor.alarms.set("sweep", self.floor.now(), self._sweep)
        await self.lab.resume()

    async def _sweep(self) -> None:
        async def work(db: Sql) -> None:
            await requests.forget_old(db, self.floor.now())
            await people.forget_breaks(db, self.floor.now())

        await self.floor.store.write(work)
        self.floor.alarms.set("sweep", self.floor.now() + HOUR, self._sweep)


@asynccontextmanager
async def open_casino(
    path: Path, publisher: Publisher | None = None, now: Callable[[], float] = time.time, rng: Random | None = None
) -> AsyncIterator[Casino]:
    async with open_store(path) as store:
        floor = Floor(store, now, rng or SecretRandom(), publisher, Alarms(now), Pressure(), Workers())
        try:
            yield Casino(floor)
        finally:
            await floor.alarms.close()
            await floor.workers.close()
