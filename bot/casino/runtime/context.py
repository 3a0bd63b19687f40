"""What every service is handed, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.casino.runtime.alarms import Alarms
from bot.casino.runtime.pressure import Pressure
from bot.casino.runtime.workers import Workers
from bot.store.database import Store


@dataclass(frozen=True, slots=True)
class Caller:
    server: int
    channel: int
    player: int
    name: str
    request: int | None = None  # the interaction's id, which counts once


@dataclass(frozen=True, slots=True)
class Runtime:
    store: Store
    now: Callable[[], float]
    rng: Random
    alarms: Alarms
    pressure: Pressure
    workers: Workers
