"""Requests made with the bot's own token. Discord counts these against one limit, so they are paced."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.delivery import best_effort, insist
from bot.chat.outgoing import Outgoing
from bot.chat.uploads import Uploads

T = TypeVar("T")

# Discord allows 50 a second. The rest is room for requests that the network bunches together.
REQUESTS_A_SECOND = 30
BURST = 8


class Channels:
    def __init__(self, client: discord.Client, uploads: Uploads, share: float = 1) -> None:
        """`share` is this process's part of the bot's limit."""
        self._client, self._uploads = client, uploads
        self._gap, self._burst, self._free_at = 1 / (REQUESTS_A_SECOND * share), BURST * share, 0.0

    async def request(self, call: Callable[[], Awaitable[T]]) -> T:
        now = time.monotonic()
        self._free_at = max(self._free_at, now - self._burst * self._gap) + self._gap
        if self._free_at > now:
            await asyncio.sleep(self._free_at - now)
        return await insist(call)

    async def send(self, channel: int, outgoing: Outgoing, nonce: int | str) -> discord.Message:
        """Discord drops a second message with the same nonce, so trying again posts no double."""
        place = self._client.get_partial_messageable(channel)
        return await self._uploads.attempt(
            channel, outgoing, lambda it: self.request(lambda: place.send(**it.new(), nonce=nonce))
        )

    async def edit(self, channel: int, message: int, outgoing: Outgoing) -> None:
        found = self._message(channel, message)
        await self._uploads.attempt(channel, outgoing, lambda it: self.request(lambda: found.edit(**it.edit())))

    async def delete(self, channel: int, message: int) -> None:
        await self.request(self._message(channel, message).delete)

    async def take_buttons_off(self, channel: int, message: int) -> None:
        with best_effort("the removal of old buttons"):
            await self.request(lambda: self._message(channel, message).edit(view=None))

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)
