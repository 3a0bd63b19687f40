"""The whole casino, opened on one database file."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from bot.casino.amounts import HOUR
from bot.casino.challenges.service import Challenges
from bot.casino.coach.pricer import Backlog
from bot.casino.lab.library import Library
from bot.casino.lab.service import Lab
from bot.casino.records.people import People
from bot.casino.records.service import Records
from bot.casino.runtime.alarms import Alarms
from bot.casino.runtime.context import Floor, Publisher
from bot.casino.runtime.pressure import Pressure
from bot.casino.runtime.workers import Workers
from bot.casino.tables.proofs import SecretRandom
from bot.casino.tables.service import Tables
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
