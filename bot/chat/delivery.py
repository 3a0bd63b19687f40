"""Calls to Discord that may fail. Whatever they were to show is already stored, so a failure loses nothing."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")
log = logging.getLogger(__name__)

DROPPED = (aiohttp.ClientError, OSError)
UNDELIVERED = (discord.HTTPException, *DROPPED)
UNREACHABLE = (discord.NotFound, discord.Forbidden)


async def insist(call: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after a 429 or a 5xx, but not after a dropped connection."""
    try:
        return await call()
    except DROPPED:
        return await call()


@contextmanager
def best_effort(what: str) -> Iterator[None]:
    try:
        yield
    except UNDELIVERED as error:
        level = logging.INFO if isinstance(error, UNREACHABLE) else logging.WARNING
        log.log(level, "Discord did not take %s: %s", what, reason(error))


def reason(error: Exception) -> str:
    # aiohttp's errors can quote the address, and that can hold an interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def message_at(client: discord.Client, channel: int, message: int) -> discord.PartialMessage:
    return client.get_partial_messageable(channel).get_partial_message(message)


async def take_buttons_off(client: discord.Client, channel: int, message: int) -> None:
    with best_effort("the removal of old buttons"):
        await insist(lambda: message_at(client, channel, message).edit(view=None))
