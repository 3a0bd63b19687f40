"""Keeping the working behind an answer until somebody asks for it."""

from contextlib import suppress

from bot.casino.runtime.context import Caller, Runtime
from bot.store import details
from bot.store.writer import Unsaved
from engine.refusal import Refusal


class Details:
    def __init__(self, runtime: Runtime) -> None:
        self._store = runtime.store

    async def keep(self, who: Caller, message: str) -> None:
        """A full disk does not hold back the answer itself."""
        with suppress(Unsaved):
            await self._store.write(lambda db: details.save(db, who.server, who.player, who.request or 0, message))

    async def find(self, server: int, request: int) -> str:
        message = await details.load(self._store.reader, server, request)
        if message is None:
            raise Refusal("Those details are no longer stored, so run the command again.")
        return message
