"""What every service is handed, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.casino.runtime.alarms import Alarms
from bot.casino.runtime.pressure import Pressure
from bot.casino.runtime.workers import Workers
from bot.store.database import Store
from bot.store.server_log import Person


@dataclass(frozen=True, slots=True)
class Caller:
    server: int
    channel: int
    player: int
    name: str
    request: int | None = None  # the interaction's id, which counts once
    parent: int | None = None  # the channel that this one is a thread of

    @property
    def person(self) -> Person:
        return Person(self.player, self.name)


@dataclass(frozen=True, slots=True)
class Runtime:
    store: Store
    now: Callable[[], float]
    rng: Random
    alarms: Alarms
    pressure: Pressure
    workers: Workers
