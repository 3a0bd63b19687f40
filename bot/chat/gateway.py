"""A sharded client that outlasts a bad gateway, and knows which servers it can't hear just now."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from discord.backoff import ExponentialBackoff
from discord.ext import commands
from discord.gateway import ReconnectWebSocket

log = logging.getLogger(__name__)


class SteadyClient(commands.AutoShardedBot):
    """discord.py closes its client when one reconnection is refused and the next is dropped before its HELLO."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.connected: set[int] = set()
        self._listening: asyncio.Task[Any] | None = None
        self._dropped: int | None = None

    def servers_of(self, shard: int) -> Callable[[int], bool]:
        return lambda server: self._shard_of(server) == shard

    def is_out_of_reach(self, server: int) -> bool:
        # discord.py tells of one shard's drop only when it has dealt with another's.
        shard = self.get_shard(number := self._shard_of(server))
        return number not in self.connected or bool(shard and shard.is_closed())

    async def connect(self, *, reconnect: bool = True) -> None:
        self._listening, backoff = asyncio.current_task(), ExponentialBackoff()
        while not self.is_closed():
            try:
                return await super().connect(reconnect=reconnect)
            except ReconnectWebSocket as dropped:
                self._dropped, delay = dropped.shard_id, backoff.delay()
                log.warning("Shard %s was dropped while reconnecting, and tries again in %.0f s", self._dropped, delay)
                await asyncio.sleep(delay)
        return None

    async def launch_shards(self) -> None:
        await (super().launch_shards() if self._dropped is None else self.shards[self._dropped].reconnect())

    async def close(self) -> None:
        """Whoever started the client closes it, and not its own gateway loop."""
        if asyncio.current_task() is not self._listening:
            await super().close()

    def _shard_of(self, server: int) -> int:
        return (server >> 22) % (self.shard_count or 1)
