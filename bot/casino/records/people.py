"""A person's own data, and their breaks from play."""

import gzip
import json
from dataclasses import replace

from bot.casino.amounts import DAY, MINUTE, read_duration
from bot.casino.runtime.context import Caller, Runtime
from bot.casino.runtime.workers import Lane
from bot.store import challenges, people, tables
from bot.store.snapshots import TableState
from bot.store.sql import Sql
from engine.refusal import Refusal
from engine.view import RoundView

LONGEST_BREAK = 365 * DAY
LARGEST_PLAIN_EXPORT = 8 << 20


class People:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def export(self, who: Caller) -> tuple[str, bytes]:
        """A file's name and content."""
        parts = await people.export(self._runtime.store.reader, who.server, who.player)
        until = await people.break_ends(self._runtime.store.reader, who.server, who.player, self._runtime.now())
        heading = {"server": str(who.server), "id": str(who.player), "money": "tenths of a chip", "break_until": until}
        return await self._runtime.workers.run(Lane.ANSWERS, _packed, heading | parts)

    async def erase(self, who: Caller) -> None:
        async def work(db: Sql) -> None:
            # Otherwise they could come back as a stranger, and win points under rules of their own choosing.
            for challenge in await challenges.still_open(db, who.server):
                if challenge.opener == who.player and challenge.task.chosen:
                    raise Refusal(f"You chose the rules of challenge {challenge.number}, so close it first.")
            for key, state in (await tables.perhaps_holding(db, who.server, who.player)).items():
                if who.player in state.stakes:
                    raise Refusal("You have chips on a table, so finish that round or withdraw the bet first.")
                _forget(state, who.player)
                await (tables.delete(db, key) if key.owner == who.player else tables.save(db, key, state))
            await people.erase(db, who.server, who.player)

        await self._runtime.store.write(work)
        await self._runtime.store.writer.empty_the_log()

    async def take_break(self, who: Caller, duration: str) -> float:
        """When the break ends."""
        seconds = read_duration(duration)
        if not MINUTE <= seconds <= LONGEST_BREAK:
            raise Refusal(f"A break can last from 1 minute to {LONGEST_BREAK // DAY} days.")
        until = self._runtime.now() + seconds
        return await self._runtime.store.write(lambda db: people.start_break(db, who.server, who.player, until))


def _packed(data: object) -> tuple[str, bytes]:
    text = json.dumps(data, ensure_ascii=False, indent=1).encode()
    return ("upcard.json", text) if len(text) <= LARGEST_PLAIN_EXPORT else ("upcard.json.gz", gzip.compress(text))


def _forget(state: TableState, player: int) -> None:
    def without(round: RoundView | None) -> RoundView | None:
        others = tuple(seat for seat in round.seats if seat.player != player) if round else ()
        return replace(round, seats=others) if round and others else None

    state.shown, state.previous = without(state.shown), without(state.previous)
    state.expected = [other for other in state.expected if other != player]
    state.notices = [notice for notice in state.notices if notice.player != player]
    state.bet_since.pop(player, None)
    state.typed.pop(player, None)
    state.revision += 1
