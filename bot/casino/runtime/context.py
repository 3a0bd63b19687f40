"""What every service of the casino is handed, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from bot.casino.runtime.alarms import Alarms
from bot.casino.runtime.pressure import Pressure
from bot.casino.runtime.workers import Workers
from bot.casino.tables.scene import Scene
from bot.store.challenges import Challenge, Entry
from bot.store.database import Store
from bot.store.simulations import ShownJob


@dataclass(frozen=True, slots=True)
class Caller:
    server: int
    channel: int
    player: int
    name: str
    request: int | None = None  # the interaction's id, which counts once


class Publisher(Protocol):
    """Shows what changed with nobody there to answer. A message that can't be shown is no error."""

    async def table(self, scene: Scene) -> None: ...

    async def challenge(self, challenge: Challenge, progress: float) -> None: ...

    async def standings(self, challenge: Challenge, entries: list[Entry]) -> bool:
        """False if it is worth trying again."""

    async def cut_short(self, job: ShownJob) -> None: ...


@dataclass(frozen=True, slots=True)
class Runtime:
    store: Store
    now: Callable[[], float]
    rng: Random
    publisher: Publisher | None
    alarms: Alarms
    pressure: Pressure
    workers: Workers
