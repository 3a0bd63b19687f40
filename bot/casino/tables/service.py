"""Every channel's table. Each call loads the room, changes it and commits it whole, then hands back a scene."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple, Protocol

from bot.casino.amounts import MOST_BET
from bot.casino.coach.pricer import Pricer
from bot.casino.coach.verdicts import Hint, hint
from bot.casino.runtime.context import Caller, Runtime
from bot.casino.runtime.workers import Lane
from bot.casino.tables.change import TableChange, open_room
from bot.casino.tables.scene import Scene, scene_of
from bot.store import people, requests, rounds, tables, wallets
from bot.store.sql import Sql
from bot.store.tables import TableSettings
from engine.moves import Move
from engine.refusal import Refusal
from engine.rules import Rules

LIMITS = {"min_bet": (1, 1000), "max_bet": (1, MOST_BET), "timer": (10, 300)}
CLOCK_SLACK = 0.05  # timers and the wall clock never agree exactly


class Drawn(NamedTuple):
    """When a button was drawn: in which round, and before which decision of each seat."""

    round: int
    decisions: tuple[int, ...]


class TablePublisher(Protocol):
    async def table(self, scene: Scene) -> None: ...


class Tables:
    def __init__(self, runtime: Runtime, pricer: Pricer, publisher: TablePublisher | None) -> None:
        self._publisher = publisher
        self._runtime = runtime
        self._pricer = pricer

    async def bet(self, who: Caller, text: str | None = None) -> Scene:
        """Place, change or withdraw a bet. With no text it is the player's usual one."""
        return await self._play(who, lambda sitting: sitting.bet(who.player, who.name, text), betting=text != "0")

    async def bet_again(self, who: Caller, after_round: int) -> Scene:
        return await self._play(who, lambda sitting: sitting.bet_again(who.player, who.name, after_round), betting=True)

    async def move(self, who: Caller, move: Move, drawn: Drawn | None = None) -> Scene:
        def change(sitting: TableChange) -> None:
            if drawn:
                sitting.check_fresh(who.player, *drawn)
            sitting.move(who.player, move)

        return await self._play(who, change)

    async def hint(self, who: Caller) -> Hint:
        scene = await self._play(who, lambda sitting: sitting.ask_for_hint(who.player))
        return await self._runtime.workers.compute(Lane.HINTS, hint, scene.view, who.player, scene.balances[who.player])

    async def set_rules(self, who: Caller, rules: Rules) -> Scene:
        return await self._play(who, lambda sitting: sitting.change(rules=rules))

    async def set_settings(self, who: Caller, **changes: int | bool | None) -> Scene:
        def change(sitting: TableChange) -> None:
            settings = replace(sitting.room.next_settings or sitting.room.settings, **changes)  # type: ignore[arg-type]
            _check(settings)
            sitting.change(settings=settings)

        return await self._play(who, change)

    async def look(self, server: int, channel: int) -> Scene:
        """The table as it stands. This goes through the writer, so it is never older than a change made before it."""
        return await self._change(server, channel, None)

    async def rules(self, server: int, channel: int) -> Rules:
        room, _ = await tables.load(self._runtime.store.reader, server, channel)
        return room.next_rules or room.table.rules if room else Rules()

    async def moved(self, scene: Scene, message: int) -> None:
        await self._runtime.store.write(lambda db: tables.move_to(db, scene.server, scene.channel, message), brief=True)

    async def resume(self) -> None:
        """Give every table that was waiting for someone its whole time again."""
        for server, channel in await tables.on_the_clock(self._runtime.store.reader):
            restart = partial(self._by_the_clock, server, channel, TableChange.restart_clock)
            self._runtime.alarms.set(("restart", server, channel), self._runtime.now(), restart)

    async def _play(self, who: Caller, change: Callable[[TableChange], None], *, betting: bool = False) -> Scene:
        self._runtime.pressure.admit()
        return await self._change(who.server, who.channel, change, who, betting=betting)

    async def _by_the_clock(self, server: int, channel: int, change: Callable[[TableChange], None]) -> None:
        scene = await self._change(server, channel, change)
        if self._publisher:
            await self._publisher.table(scene)

    async def _change(
        self,
        server: int,
        channel: int,
        change: Callable[[TableChange], None] | None,
        who: Caller | None = None,
        *,
        betting: bool = False,
    ) -> Scene:
        runtime = self._runtime

        async def work(db: Sql) -> tuple[Scene, bool]:
            now = runtime.now()
            if who and who.request is not None:
                await requests.claim(db, server, who.request, now)
            if who and betting and (until := await people.break_ends(db, server, who.player, now)):
                raise Refusal(f"You are on a break until {datetime.fromtimestamp(until, UTC):%d %b %Y, %H:%M} UTC.")
            stored, message = await tables.load(db, server, channel)
            room = stored or open_room(Rules(), TableSettings(), runtime.rng)
            purses = await wallets.load(db, server, room.people | ({who.player} if who else set()))
            sitting = TableChange(room, purses, now, runtime.rng)
            if change:
                change(sitting)
            if change or not stored:
                await _save(db, server, channel, sitting)
            return scene_of(server, channel, message, room, purses), bool(sitting.finished)

        with runtime.pressure.waiting():
            scene, settled = await runtime.store.write(work, brief=True)
        runtime.alarms.set(
            (server, channel), scene.deadline, partial(self._by_the_clock, server, channel, _if_time_is_up)
        )
        if settled:
            self._pricer.wake()
        return scene


def _if_time_is_up(sitting: TableChange) -> None:
    # A move may have got in first, which makes this alarm a stale press like any other.
    if sitting.room.deadline is not None and sitting.now >= sitting.room.deadline - CLOCK_SLACK:
        sitting.time_up()


async def _save(db: Sql, server: int, channel: int, sitting: TableChange) -> None:
    sitting.close()
    await tables.save(db, server, channel, sitting.room)
    await wallets.save(db, server, channel, sitting.now, sitting.wallets)
    for finished in sitting.finished:
        await rounds.add(db, server, channel, sitting.now, finished)


def _check(settings: TableSettings) -> None:
    for name, (lowest, highest) in LIMITS.items():
        value = getattr(settings, name)
        if value is not None and not lowest <= value <= highest:
            raise Refusal(f"{name} can be {lowest:,} to {highest:,}, not {value:,}.")
    if settings.min_bet > settings.max_bet:
        raise Refusal(f"The minimum bet, {settings.min_bet:,}, can't be above the maximum, {settings.max_bet:,}.")
