"""Every table. Each call loads one, changes it and commits it whole, then hands back a scene."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.casino.amounts import MOST_BET
from bot.casino.coach.pricer import Pricer
from bot.casino.coach.verdicts import Hint, hint
from bot.casino.runtime.context import Caller, Runtime
from bot.casino.runtime.workers import Lane
from bot.casino.tables import betting, clock, moves
from bot.casino.tables.betting import Bettor, Drawing
from bot.casino.tables.change import TableChange
from bot.casino.tables.moves import Drawn
from bot.casino.tables.scene import Scene
from bot.casino.tables.stakes import Multiple
from bot.casino.tables.transaction import Saved, Transaction, channel_setup
from bot.store import people, requests, tables
from bot.store.snapshots import TableSettings, TableState
from bot.store.sql import Sql
from bot.store.tables import SHARED, TableKey
from bot.store.writer import Unsaved
from engine.moves import Move
from engine.refusal import Refusal
from engine.rules import Rules

LIMITS = {"min_bet": (1, 1000), "max_bet": (1, MOST_BET), "timer": (10, 300)}

Work = Callable[[Transaction], Awaitable[None]]


class TablePublisher(Protocol):
    async def table(self, scene: Scene) -> None: ...

    async def mention(self, key: TableKey, players: list[int]) -> int | None:
        """Tell players that they have been dealt in. Gives the message, if one was sent."""

    async def delete_mention(self, key: TableKey, message: int) -> None: ...


def table_of(who: Caller, *, solo: bool = False) -> TableKey:
    return TableKey(who.server, who.channel, who.player if solo else SHARED)


class Tables:
    """Where `solo` may be None, that means whichever of the channel's two tables the caller has a hand at."""

    def __init__(self, runtime: Runtime, pricer: Pricer, publisher: TablePublisher | None) -> None:
        self._runtime, self._pricer, self._publisher = runtime, pricer, publisher

    async def bet(self, who: Caller, text: str | None = None, *, solo: bool = False) -> Scene:
        """A typed command. With no amount, it only shows a solo table that is asked for or has a hand on it."""

        async def work(it: Transaction) -> None:
            if not text and (solo or await it.is_playing(table_of(who, solo=True))):
                await _look(table_of(who, solo=True), it)
                return
            last = await tables.last_bet(it.db, table_of(who, solo=solo), who.player)
            await _bet(who, solo, partial(betting.type_bet, text=text, last_dealt=last), it)

        return await self._for(who, work)

    async def bet_again(self, who: Caller, drawing: Drawing, multiple: Multiple, *, solo: bool = False) -> Scene:
        placing = partial(betting.press_bet, drawing=drawing, multiple=multiple)
        return await self._for(who, partial(_bet, who, solo, placing))

    async def bet_from_form(self, who: Caller, drawing: Drawing, text: str, *, solo: bool = False) -> Scene:
        return await self._for(who, partial(_bet, who, solo, partial(betting.send_form, drawing=drawing, text=text)))

    async def join(self, who: Caller, drawing: Drawing) -> Scene:
        return await self._for(who, partial(_bet, who, False, partial(betting.press_join, drawing=drawing)))

    async def leave(self, who: Caller, drawing: Drawing) -> Scene:
        return await self._play(who, False, lambda change: betting.leave(change, who.player, drawing))

    async def move(self, who: Caller, move: Move, drawn: Drawn | None = None, *, solo: bool | None = None) -> Scene:
        def play(change: TableChange) -> None:
            if drawn:
                moves.check_fresh(change, who.player, drawn)
            moves.make_move(change, who.player, move)

        return await self._play(who, solo, play)

    async def hint(self, who: Caller, *, solo: bool | None = None) -> Hint:
        scene = await self._play(who, solo, lambda change: moves.take_hint(change, who.player))
        if scene.has_company:  # its countdown has started again
            self._publish(scene)
        return await self._runtime.workers.compute(Lane.HINTS, hint, scene.view, who.player, scene.balances[who.player])

    async def set_rules(self, who: Caller, rules: Rules) -> Scene:
        return await self._play(who, False, lambda change: change.reconfigure(rules=rules))

    async def set_settings(self, who: Caller, **changes: int | bool | None) -> Scene:
        def reconfigure(change: TableChange) -> None:
            settings = replace(change.state.next_settings or change.state.settings, **changes)  # type: ignore[arg-type]
            _check(settings)
            change.reconfigure(settings=settings)

        return await self._play(who, False, reconfigure)

    async def look(self, key: TableKey) -> Scene:
        """The table as it stands. This goes through the writer, so it is never older than a change made before it."""
        return await self._write(partial(_look, key))

    async def rules(self, server: int, channel: int) -> Rules:
        rules, _ = await channel_setup(self._runtime.store.reader, TableKey(server, channel))
        return rules

    async def note_message(self, key: TableKey, message: int) -> None:
        with suppress(Unsaved):
            await self._runtime.store.write(lambda db: tables.move_to(db, key, message), brief=True)

    async def note_result_shown(self, scene: Scene) -> None:
        """A result's time on the table is counted from now."""

        def note(state: TableState) -> bool:
            if state.table.number != scene.number or state.result_shown_at is not None:
                return False
            state.result_shown_at = self._runtime.now()
            state.deadline = clock.deadline(state)
            return True

        await self._note(scene.key, note)

    async def resume(self) -> None:
        """Give every table that was waiting for someone its whole time again."""
        for key in await tables.on_the_clock(self._runtime.store.reader):
            restart = partial(self._by_the_clock, key, clock.restart)
            self._runtime.alarms.set(("restart", key), self._runtime.now(), restart)

    async def _play(self, who: Caller, solo: bool | None, act: Callable[[TableChange], None]) -> Scene:
        async def work(it: Transaction) -> None:
            alone = await it.is_playing(table_of(who, solo=True)) if solo is None else solo
            await _change(table_of(who, solo=alone), act, it)

        return await self._for(who, work)

    async def _for(self, who: Caller, work: Work) -> Scene:
        self._runtime.pressure.admit()
        return await self._write(work, who)

    async def _by_the_clock(self, key: TableKey, act: Callable[[TableChange], None]) -> None:
        self._publish(await self._write(partial(_change, key, act)))

    async def _write(self, work: Work, who: Caller | None = None) -> Scene:
        """Gives the last table that the work touched. Any other is published."""
        runtime = self._runtime

        async def transact(db: Sql) -> list[Saved]:
            transaction = Transaction(db, runtime.now(), runtime.rng, who.player if who else None)
            if who and who.request is not None:
                await requests.claim(db, who.server, who.request, transaction.now)
            await work(transaction)
            return transaction.saved

        with runtime.pressure.waiting():
            *others, last = saved = await runtime.store.write(transact, brief=True)
        for it in saved:
            self._follow_up(it.scene, it.change)
        for it in others:
            self._publish(it.scene)
        return last.scene

    def _follow_up(self, scene: Scene, change: TableChange) -> None:
        self._set_alarm(scene.key, scene.deadline)
        if change.finished:
            self._pricer.wake()
        if self._publisher and change.spent_mention:
            self._runtime.alarms.spawn(self._publisher.delete_mention(scene.key, change.spent_mention))
        if self._publisher and change.to_mention:
            self._runtime.alarms.spawn(self._mention(self._publisher, scene, change.to_mention))

    async def _mention(self, publisher: TablePublisher, scene: Scene, players: list[int]) -> None:
        def note(state: TableState) -> bool:
            state.mention = message
            return state.table.round is not None and state.table.number == scene.number

        if (message := await publisher.mention(scene.key, players)) and not await self._note(scene.key, note):
            await publisher.delete_mention(scene.key, message)

    async def _note(self, key: TableKey, note: Callable[[TableState], bool]) -> bool:
        """Save something that does not show on the table, if `note` says that it still applies."""

        async def work(db: Sql) -> TableState | None:
            state, _ = await tables.load(db, key)
            if state is None or not note(state):
                return None
            await tables.save(db, key, state)
            return state

        with suppress(Unsaved):
            if state := await self._runtime.store.write(work, brief=True):
                self._set_alarm(key, state.deadline)
                return True
        return False

    def _set_alarm(self, key: TableKey, at: float | None) -> None:
        self._runtime.alarms.set(key, at, partial(self._by_the_clock, key, clock.ring))

    def _publish(self, scene: Scene) -> None:
        if self._publisher:
            self._runtime.alarms.spawn(self._publisher.table(scene))


async def _look(key: TableKey, it: Transaction) -> None:
    async with it.changing(key, only_looking=True):
        pass


async def _change(key: TableKey, act: Callable[[TableChange], None], it: Transaction) -> None:
    async with it.changing(key) as change:
        act(change)


async def _bet(who: Caller, solo: bool, place: Callable[[TableChange, Bettor], None], it: Transaction) -> None:
    """A player has one hand at a time in a channel, so a solo bet first gives up their place at the shared table."""
    other_key = table_of(who, solo=not solo)
    other, _ = await tables.load(it.db, other_key)
    elsewhere = None
    if other and who.player in other.playing:
        elsewhere = "this channel's table" if solo else "your solo table"
    elif other and solo and (who.player in other.waiting or who.player in other.expected):
        await _change(other_key, lambda change: betting.leave(change, who.player), it)
    break_ends = await people.break_ends(it.db, who.server, who.player, it.now)
    bettor = Bettor(who.player, who.name, who.request is not None, break_ends, elsewhere)
    await _change(table_of(who, solo=solo), lambda change: place(change, bettor), it)


def _check(settings: TableSettings) -> None:
    for name, (lowest, highest) in LIMITS.items():
        value = getattr(settings, name)
        if value is not None and not lowest <= value <= highest:
            raise Refusal(f"{name} can be {lowest:,} to {highest:,}, not {value:,}.")
    if settings.min_bet > settings.max_bet:
        raise Refusal(f"The minimum bet, {settings.min_bet:,}, can't be above the maximum, {settings.max_bet:,}.")
